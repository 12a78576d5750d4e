"""The application behind the `emberstage` module and command. Private: it may change in any release."""
