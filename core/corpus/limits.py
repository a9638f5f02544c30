"""The largest input that is read. Past these, a file is refused at once."""

FILE_BYTES = 2 * 10**9
UNPACKED_BYTES = 2 * 10**9
"""Of a workbook. A Word document, which is parsed whole, may have a tenth of it."""
SHEET_CELLS = 100_000_000
"""In the rectangle around a sheet's cells. The workbook library sets and enforces this one."""
COLUMNS = 16_384
CELL_CHARACTERS = 1_000_000
SEGMENT_CHARACTERS = 200_000
NESTING = 50
"""Levels of JSON objects, or of codes in a codebook."""
CODEBOOK_BYTES = 20 * 10**6
