#include "cli/ballast-terminal.h"

#include "model/ballast-printable-private.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define GAP 2
#define MIN_LAST_WIDTH 16
#define MAX_PARAGRAPH_WIDTH 100

struct _BallastColumns
{
  char *alignments;
  GPtrArray *cells;
  GHashTable *remarks; /* by the position of their cell */
};

/* Without a terminal, or the COLUMNS that stands in for one, nothing is cut. */
static guint
get_terminal_width (void)
{
  struct winsize size = { 0 };
  guint64 width = 0;

  if (g_getenv ("COLUMNS") != NULL && g_ascii_string_to_unsigned (g_getenv ("COLUMNS"), 10, 1, 10000, &width, NULL))
    return width;
  return ioctl (STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : G_MAXUINT;
}

/* Bytes go out as UTF-8 in any locale: g_print() would turn names into question marks under LC_ALL=C. */
static void
write_line (FILE *stream, const char *text, gboolean keeps_lines)
{
  g_autofree char *printable = ballast_make_printable (text, keeps_lines);

  (void) fprintf (stream, "%s\n", g_strchomp (printable));
}

static guint
measure_character (const char *at)
{
  gunichar c = g_utf8_get_char (at);

  return g_unichar_iszerowidth (c) ? 0 : g_unichar_iswide (c) ? 2 : 1;
}

static guint
measure_text (const char *text)
{
  guint width = 0;

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    width += measure_character (at);
  return width;
}

void
ballast_print_line (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  write_line (stdout, text, FALSE);
}

void
ballast_print_paragraph (const char *text)
{
  g_autofree char *printable = ballast_make_printable (text, FALSE);
  g_auto (GStrv) words = g_strsplit (printable, " ", -1);
  g_autoptr (GString) line = g_string_new (NULL);
  guint width = MIN (get_terminal_width (), MAX_PARAGRAPH_WIDTH);

  for (guint i = 0; words[i] != NULL; i++)
    {
      if (line->len > 0 && measure_text (line->str) + measure_text (words[i]) > width)
        {
          write_line (stdout, line->str, FALSE);
          g_string_truncate (line, 0);
        }
      g_string_append_printf (line, "%s ", words[i]);
    }
  write_line (stdout, line->str, FALSE);
}

void
ballast_print_notice (const char *text)
{
  g_autofree char *line = g_strdup_printf (_ ("ballast-cli: notice: %s"), text);

  write_line (stderr, line, TRUE);
}

void
ballast_print_error (const char *text)
{
  g_autofree char *line = g_strdup_printf ("ballast-cli: %s", text);

  write_line (stderr, line, TRUE);
}

void
ballast_print_progress (const char *activity, double fraction)
{
  if (!isatty (STDERR_FILENO))
    return;

  g_autofree char *text = ballast_make_printable (activity != NULL ? activity : "", FALSE);
  g_autofree char *percent = activity != NULL ? g_strdup_printf (" %.0f%%", 100 * fraction) : g_strdup ("");

  /* Wrapping is off meanwhile: a line that wrapped could not be written over. */
  (void) fprintf (stderr, "\r\033[?7l%s%s\033[K\033[?7h", text, percent);
}

BallastColumns *
ballast_columns_new (const char *alignments)
{
  BallastColumns *self = g_new (BallastColumns, 1);

  self->alignments = g_strdup (alignments);
  self->cells = g_ptr_array_new_with_free_func (g_free);
  self->remarks = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

void
ballast_columns_free (BallastColumns *self)
{
  g_free (self->alignments);
  g_ptr_array_unref (self->cells);
  g_hash_table_unref (self->remarks);
  g_free (self);
}

void
ballast_columns_add (BallastColumns *self, const char *text)
{
  g_ptr_array_add (self->cells, ballast_make_printable (text != NULL ? text : "", FALSE));
}

void
ballast_columns_take (BallastColumns *self, char *text)
{
  ballast_columns_add (self, text);
  g_free (text);
}

void
ballast_columns_add_remark (BallastColumns *self, const char *text)
{
  g_hash_table_insert (self->remarks, GUINT_TO_POINTER (self->cells->len - 1), ballast_make_printable (text, FALSE));
}

/* Both ends of a long name say more than its middle. */
static void
append_shortened (GString *line, const char *text, guint room)
{
  if (room == G_MAXUINT || measure_text (text) <= room)
    {
      g_string_append (line, text);
      return;
    }

  const char *head_end = text;
  const char *tail = text + strlen (text);
  guint indent = strspn (text, " ");
  guint used = 1;

  for (; used + measure_character (head_end) <= MIN (room, (room + indent) / 2); head_end = g_utf8_next_char (head_end))
    used += measure_character (head_end);
  for (; used + measure_character (g_utf8_prev_char (tail)) <= room; tail = g_utf8_prev_char (tail))
    used += measure_character (g_utf8_prev_char (tail));

  g_string_append_len (line, text, head_end - text);
  g_string_append_printf (line, "…%s", tail);
}

static guint *
measure_columns (BallastColumns *self, guint n_columns)
{
  guint *widths = g_new0 (guint, n_columns);

  for (guint i = n_columns; i < self->cells->len; i++)
    widths[i % n_columns] = MAX (widths[i % n_columns], measure_text (self->cells->pdata[i]));
  for (guint i = 0; i < MIN (n_columns, self->cells->len); i++)
    if (widths[i] > 0 || self->cells->len == n_columns)
      widths[i] = MAX (widths[i], measure_text (self->cells->pdata[i]));
  return widths;
}

void
ballast_columns_print (BallastColumns *self)
{
  guint n_columns = strlen (self->alignments);

  g_assert (n_columns > 0);

  g_autofree guint *widths = measure_columns (self, n_columns);
  g_autoptr (GString) line = g_string_new (NULL);
  guint room = get_terminal_width ();

  for (guint column = 0; column + 1 < n_columns && room != G_MAXUINT; column++)
    room -= widths[column] > 0 ? MIN (room, widths[column] + GAP) : 0;

  for (guint i = 0; i < self->cells->len; i++)
    {
      const char *cell = self->cells->pdata[i];
      guint column = i % n_columns;

      if (column + 1 == n_columns)
        {
          const char *remark = g_hash_table_lookup (self->remarks, GUINT_TO_POINTER (i));

          append_shortened (line, widths[column] > 0 ? cell : "", MAX (room, MIN_LAST_WIDTH));
          if (remark != NULL && measure_text (cell) + GAP + measure_text (remark) <= room)
            g_string_append_printf (line, "%*s%s", GAP, "", remark);
          write_line (stdout, line->str, FALSE);
          g_string_truncate (line, 0);
        }
      else if (widths[column] > 0)
        {
          int padding = (int) (widths[column] - measure_text (cell));
          int before = self->alignments[column] == 'r' ? padding : 0;

          g_string_append_printf (line, "%*s%s%*s", before, "", cell, padding - before + GAP, "");
        }
    }
}
