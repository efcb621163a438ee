"""From a book's files to pages: texts, markers and cells, as MyST reads them."""
