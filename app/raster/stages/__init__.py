"""What can happen to a picture between its texture and the buffer: one stage of the queue in each module."""
