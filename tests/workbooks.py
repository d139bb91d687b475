"""Makes workbooks from rows."""

import io

import odfdo
import openpyxl


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(rows, change=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book)
    return saved(book)


def ods(rows, change=lambda table: None):
    book, table = odfdo.Document("spreadsheet"), odfdo.Table("Sheet")
    table.set_values(rows)
    change(table)
    book.body.clear()
    book.body.append(table)
    return saved(book)
