#include "formats/tau/ballast-tau-text-file-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-text-private.h"
#include "formats/ballast-whole-file-private.h"

#include <glib/gi18n-lib.h>

#define MAX_MEGABYTES 1024
#define SIGNATURE "templated_functions"
#define GROUP_MARK "GROUP=\""

/* Calls, child calls, exclusive and inclusive; then, where the header names them, SumExclSqr and ProfileCalls. */
#define MIN_TIMER_COLUMNS 4
#define MAX_TIMER_COLUMNS 6
#define EVENT_COLUMNS 5

/* Stands on a line that is not blank, without the space around it. At the end of the text, @start is NULL. */
typedef struct
{
  char *start;
  char *end;
  guint number;

  char *next;
  char *text_end;
} Lines;

/* A quoted name, the numbers after it and, for a timer, its groups. */
typedef struct
{
  const char *name;
  const char *groups;
  double values[MAX_TIMER_COLUMNS];
  int n_values;
} Record;

BallastTauTextFile *
ballast_tau_text_file_new (void)
{
  BallastTauTextFile *self = g_new0 (BallastTauTextFile, 1);

  self->text = g_string_new (NULL);
  self->timers = g_array_new (FALSE, FALSE, sizeof (BallastTauTextTimer));
  self->events = g_array_new (FALSE, FALSE, sizeof (BallastTauTextEvent));
  return self;
}

void
ballast_tau_text_file_free (BallastTauTextFile *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->timers);
  g_array_unref (self->events);
  g_free (self);
}

gboolean
ballast_tau_text_recognize (const guint8 *head, gsize length)
{
  gsize at = ballast_content_skip_count (head, length);

  return length - at >= strlen (SIGNATURE) &&
         g_ascii_strncasecmp ((const char *) head + at, SIGNATURE, strlen (SIGNATURE)) == 0;
}

static void
advance (Lines *lines)
{
  while (lines->next < lines->text_end)
    {
      char *newline = memchr (lines->next, '\n', (gsize) (lines->text_end - lines->next));

      lines->start = lines->next;
      lines->end = newline != NULL ? newline : lines->text_end;
      lines->next = newline != NULL ? newline + 1 : lines->text_end;
      lines->number++;

      while (lines->start < lines->end && g_ascii_isspace (*lines->start))
        lines->start++;
      while (lines->start < lines->end && g_ascii_isspace (lines->end[-1]))
        lines->end--;
      if (lines->start < lines->end)
        return;
    }
  lines->start = NULL;
}

static gboolean
starts_with (const Lines *lines, char first)
{
  return lines->start != NULL && *lines->start == first;
}

static char *
find (const char *start, const char *end, const char *text)
{
  return memmem (start, (gsize) (end - start), text, strlen (text));
}

/* Whether the line is a count and then @word, as in "3 userevents". Anything may follow. */
static gboolean
read_count (const Lines *lines, const char *word, guint *count)
{
  const char *at = lines->start;
  if (at == NULL || !ballast_scan_index (&at, count))
    return FALSE;

  at += strspn (at, " \t");
  return g_ascii_strncasecmp (at, word, strlen (word)) == 0;
}

static gboolean
fail_here (const Lines *lines, const char *cause, GError **error)
{
  gboolean ends_here = lines->start == NULL || (lines->next == lines->text_end && lines->text_end[-1] != '\n');

  return ballast_fail_at_line (error, lines->number, "%s", ends_here ? _ ("The file is cut off.") : cause);
}

/* Names are not escaped, so a line is parsed from the right. Returns the quote that closes the name, or NULL. */
static char *
parse_tail (char *start, char *end, Record *record, char **groups)
{
  *groups = NULL;
  if (end > start && end[-1] == '"')
    {
      const gsize mark_length = strlen (GROUP_MARK);
      char *quote = end - 1;
      do
        quote = memrchr (start, '"', (gsize) (quote - start));
      while (quote != NULL && ((gsize) (quote + 1 - start) < mark_length ||
                               g_ascii_strncasecmp (quote + 1 - mark_length, GROUP_MARK, mark_length) != 0));
      if (quote == NULL)
        return NULL;
      *groups = quote + 1;
      end = *groups - mark_length;
    }

  char *quote = memrchr (start, '"', (gsize) (end - start));
  if (quote != NULL)
    record->n_values = ballast_scan_numbers (quote + 1, end, record->values, G_N_ELEMENTS (record->values));
  return quote;
}

/* A line that does not end as a record is the start of a name with a line break, or damage: only the counts tell. */
static gboolean
read_record (Lines *lines, int min_values, int max_values, Record *record, Lines *first_broken)
{
  char *name = lines->start + 1;

  for (char *start = name; start != NULL; start = lines->start)
    {
      char *groups = NULL;
      char *quote = parse_tail (start, lines->end, record, &groups);
      if (quote != NULL && record->n_values >= min_values && record->n_values <= max_values)
        {
          if (memchr (name, '\0', (gsize) (lines->end - name)) != NULL)
            break;
          *quote = '\0';
          if (groups != NULL)
            lines->end[-1] = '\0';
          record->name = name;
          record->groups = groups != NULL ? groups : "";
          advance (lines);
          return TRUE;
        }

      if (first_broken->start == NULL)
        *first_broken = *lines;
      advance (lines);
    }
  return FALSE;
}

/* The error for a list of records that does not have the length that the file gave it. */
static gboolean
fail_list (const Lines *lines, const Lines *first_broken, guint expected, guint found, GError **error)
{
  if (first_broken->start != NULL)
    return fail_here (first_broken, _ ("The line is not a name in quotes followed by its numbers."), error);

  g_autofree char *cause =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The list should have %u entry, but it ends here after %u.",
                                    "The list should have %u entries, but it ends here after %u.", expected),
                       expected, found);
  return found > expected ? ballast_fail_at_line (error, lines->number, "%s", cause) : fail_here (lines, cause, error);
}

/* Reads the line of column names, with the metadata. Returns how many numbers a timer has at least. */
static int
read_columns (BallastTauTextFile *self, Lines *lines)
{
  if (!starts_with (lines, '#'))
    return MIN_TIMER_COLUMNS;

  char *markup = find (lines->start, lines->end, "<metadata");
  const char *columns_end = markup != NULL ? markup : lines->end;
  int n_columns = MIN_TIMER_COLUMNS + (find (lines->start, columns_end, "ProfileCalls") != NULL);

  if (markup != NULL)
    {
      /* A value may hold a line break. */
      const char *closing = find (markup, lines->text_end, "</metadata>");
      while (closing != NULL && lines->end <= closing)
        advance (lines);
      self->markup = markup;
      self->markup_length = (gsize) (lines->end - markup);
    }
  advance (lines);
  return n_columns;
}

static gboolean
read_timers (BallastTauTextFile *self, Lines *lines, guint expected, int n_columns, GError **error)
{
  Lines first_broken = { 0 };
  Record record;
  guint ignored = 0;

  while (starts_with (lines, '"'))
    {
      if (!read_record (lines, n_columns, MAX_TIMER_COLUMNS, &record, &first_broken))
        return fail_list (lines, &first_broken, expected, self->timers->len, error);

      const double *values = record.values;
      BallastTauTextTimer timer = { record.name, record.groups, values[0], values[1], values[2], values[3] };
      g_array_append_val (self->timers, timer);

      /* Old versions could follow a timer with a line for each of its calls. */
      if (record.n_values > MIN_TIMER_COLUMNS && values[record.n_values - 1] > 0)
        while (lines->start != NULL && !starts_with (lines, '"') && !read_count (lines, "aggregates", &ignored))
          advance (lines);
    }
  return self->timers->len == expected || fail_list (lines, &first_broken, expected, self->timers->len, error);
}

static gboolean
skip_aggregates (Lines *lines, GError **error)
{
  guint count = 0;
  if (!read_count (lines, "aggregates", &count))
    return fail_here (lines, _ ("The count of aggregates should follow the timers."), error);

  for (advance (lines); count > 0; count--)
    {
      if (lines->start == NULL)
        return fail_here (lines, NULL, error);
      advance (lines);
    }
  return TRUE;
}

/* Nothing marks the end of a file, but a sum of squares that has lost digits is less than its mean allows. */
static gboolean
has_lost_digits (const BallastEventRecord *record)
{
  return record->sum_of_squares < 0.99 * record->count * record->mean * record->mean && record->sum_of_squares != 0;
}

static gboolean
read_events (BallastTauTextFile *self, Lines *lines, GError **error)
{
  guint expected = 0;
  if (!read_count (lines, "userevents", &expected))
    return fail_here (lines, _ ("Only user events may follow the aggregates."), error);

  advance (lines);
  if (starts_with (lines, '#'))
    advance (lines);

  Lines first_broken = { 0 };
  Record record;
  while (starts_with (lines, '"'))
    {
      if (!read_record (lines, EVENT_COLUMNS, EVENT_COLUMNS, &record, &first_broken))
        return fail_list (lines, &first_broken, expected, self->events->len, error);

      const double *values = record.values;
      BallastTauTextEvent event = {
        record.name,
        { .count = values[0], .max = values[1], .min = values[2], .mean = values[3], .sum_of_squares = values[4] },
      };
      if (lines->start == NULL && !g_ascii_isspace (lines->text_end[-1]) && has_lost_digits (&event.record))
        return fail_here (lines, NULL, error);
      g_array_append_val (self->events, event);
    }

  if (self->events->len != expected)
    return fail_list (lines, &first_broken, expected, self->events->len, error);
  return lines->start == NULL || fail_here (lines, _ ("Nothing may follow the user events."), error);
}

static const char *
name_metric (const char *first_line)
{
  const char *mark = strcasestr (first_line, "_MULTI_");

  if (mark != NULL && mark[strlen ("_MULTI_")] != '\0')
    return mark + strlen ("_MULTI_");
  return strstr (first_line, "hw_counters") != NULL ? "Hardware Counter" : "Time";
}

static void
unify_line_ends (GString *text)
{
  char *out = memchr (text->str, '\r', text->len);
  if (out == NULL)
    return;

  for (const char *in = out; in < text->str + text->len; in++)
    if (*in != '\r')
      *out++ = *in;
    else if (in[1] != '\n')
      *out++ = '\n';
  g_string_truncate (text, (gsize) (out - text->str));
}

static gboolean
parse (BallastTauTextFile *self, GError **error)
{
  const guint8 *bytes = (const guint8 *) self->text->str;
  if (!ballast_tau_text_recognize (bytes, self->text->len))
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE,
                           ballast_content_describe (bytes, self->text->len));
      return FALSE;
    }

  unify_line_ends (self->text);
  Lines lines = { .next = self->text->str, .text_end = self->text->str + self->text->len };
  if ((guint8) *lines.next == 0xef)
    lines.next += strlen ("\xef\xbb\xbf");
  advance (&lines);

  guint n_timers = 0;
  if (!read_count (&lines, SIGNATURE, &n_timers))
    return fail_here (&lines, _ ("The count of timers is not a sound number."), error);

  Lines first = lines;
  advance (&lines);
  int n_columns = read_columns (self, &lines);
  if (!read_timers (self, &lines, n_timers, n_columns, error) || !skip_aggregates (&lines, error))
    return FALSE;

  *first.end = '\0';
  self->metric = name_metric (first.start);
  return lines.start == NULL || read_events (self, &lines, error);
}

gboolean
ballast_tau_text_file_load (BallastTauTextFile *self, const char *path, GCancellable *cancellable, GError **error)
{
  g_array_set_size (self->timers, 0);
  g_array_set_size (self->events, 0);
  self->markup = NULL;
  self->markup_length = 0;

  return ballast_read_whole_file (path, ballast_tau_text_recognize, MAX_MEGABYTES, self->text, cancellable, error) &&
         parse (self, error);
}
