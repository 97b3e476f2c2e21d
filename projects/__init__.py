"""People, roles, the codebook and the audit log."""
