"""One schema for each message. They drive validation and the OpenAPI document alike."""
