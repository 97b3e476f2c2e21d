"""Past a limit, the row or file is refused and told which. Nothing is ever cut."""

FILE_BYTES = 4 * 2**30
RECORD_CHARS = 32 * 2**20
REQUEST_CHARS = 500_000
NESTING = 64
ROWS_PER_CALL = 10_000
SOURCE_ID_CHARS = 200
SAMPLE_ROWS = 200_000
