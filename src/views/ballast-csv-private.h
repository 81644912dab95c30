#pragma once

#include "views/ballast-export.h"

G_BEGIN_DECLS

/* Cells for programs and spreadsheets, the same in every locale. NULL and NaN are empty. */
void ballast_csv_append_text (GString *line, const char *text, char separator);
void ballast_csv_append_number (GString *line, double number);

/* A table that is being written. Each cell but a line's first is added with the separator before it. */
typedef struct
{
  GString *text;
  char separator;
} BallastCsv;

void ballast_csv_add_text (BallastCsv *self, const char *text);
void ballast_csv_add_number (BallastCsv *self, double number);

/* These add a line's cells, without its end. */
typedef struct
{
  void (*add_header) (gconstpointer data, BallastCsv *csv);
  void (*add_row) (gconstpointer data, BallastCsv *csv, guint row);
  gconstpointer data;
} BallastCsvSource;

/* Writes the header, and then the rows. */
gboolean ballast_csv_write (BallastCsvSource source, const guint *rows, guint n_rows, BallastExportFormat format,
                            GOutputStream *stream, GCancellable *cancellable, GError **error);

/* The name of an enumeration's value in options, CSV and JSON. */
const char *ballast_get_nick (GType type, guint value);

/* Those of all its values, and then NULL. Free only the array. */
const char **ballast_list_nicks (GType type);

G_END_DECLS
