"""What spans the stages: dashboard, item browser, codebook changes, erasure, backup and demo."""
