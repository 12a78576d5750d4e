"""Files to plain data: a skeleton as its JSON document, and an atlas as pages and regions."""
