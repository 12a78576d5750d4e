"""One pure dict-to-dict step per format version. No step knows today's structs or defaults."""
