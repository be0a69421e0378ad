"""JSON-RPC 2.0, one message a line, by which a program in any language takes a seat."""
