#include "formats/tau/ballast-tau-files-private.h"

#include "formats/ballast-format-private.h"
#include "formats/ballast-text-private.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

int
ballast_tau_thread_id_compare (const BallastTauThreadId *a, const BallastTauThreadId *b)
{
  if (a->rank != b->rank)
    return COMPARE (a->rank, b->rank);
  if (a->context != b->context)
    return COMPARE (a->context, b->context);
  return COMPARE (a->number, b->number);
}

gboolean
ballast_tau_thread_id_scan (const char **cursor, BallastTauThreadId *id)
{
  return ballast_scan_index (cursor, &id->rank) && *(*cursor)++ == '.' && ballast_scan_index (cursor, &id->context) &&
         *(*cursor)++ == '.' && ballast_scan_index (cursor, &id->number);
}

/* Reads "Dec-31-17:44:09-2026", with any separators, since other file systems do not allow colons. 0 if it is none. */
static gint64
parse_date (const char *text)
{
  static const char months[][4] = {
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"
  };
  guint month = 0;
  while (month < G_N_ELEMENTS (months) && g_ascii_strncasecmp (text, months[month], 3) != 0)
    month++;
  if (month == G_N_ELEMENTS (months))
    return 0;

  guint parts[5];
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      text += strcspn (text, "0123456789");
      if (!ballast_scan_index (&text, &parts[i]))
        return 0;
    }

  g_autoptr (GDateTime) date =
      g_date_time_new_utc ((int) parts[4], (int) month + 1, (int) parts[0], (int) parts[1], (int) parts[2], parts[3]);
  return date != NULL ? MAX (g_date_time_to_unix (date), 0) : 0;
}

static void
split_off_date (BallastTauFileName *self)
{
  const gsize weekday_end = strlen ("__Thu-");
  const char *end = self->name + self->prefix_length;
  if (self->prefix_length < weekday_end || end[-1] != '_' || end[-2] != '_')
    return;

  const char *start = g_strrstr_len (self->name, (gssize) (self->prefix_length - weekday_end), "__");
  self->date = start != NULL ? parse_date (start + weekday_end) : 0;
  if (self->date != 0)
    self->prefix_length = (gsize) (start - self->name);
}

gboolean
ballast_tau_file_name_parse (BallastTauFileName *self, const char *name)
{
  for (const char *dot = strchr (name, '.'); dot != NULL && name[0] != '.'; dot = strchr (dot + 1, '.'))
    {
      const char *rest = dot + 1;
      *self = (BallastTauFileName){ .name = name, .prefix_length = (gsize) (dot - name) };
      self->lacks_rank = g_str_has_prefix (rest, "-1.");
      rest += self->lacks_rank;
      if (ballast_tau_thread_id_scan (&rest, &self->id) && (*rest == '\0' || g_ascii_strcasecmp (rest, ".gz") == 0))
        {
          self->id.rank = self->lacks_rank ? 0 : self->id.rank;
          split_off_date (self);
          return TRUE;
        }
    }
  return FALSE;
}

/* A series is the files of one prefix, with dates or without, and with ranks or without. 0 means the same series. */
static int
compare_series (const BallastTauFileName *a, const BallastTauFileName *b)
{
  int order = g_ascii_strncasecmp (a->name, b->name, MIN (a->prefix_length, b->prefix_length));

  if (order == 0)
    order = COMPARE (a->prefix_length, b->prefix_length);
  if (order == 0)
    order = COMPARE (a->lacks_rank, b->lacks_rank);
  return order != 0 ? order : COMPARE (a->date != 0, b->date != 0);
}

gboolean
ballast_tau_file_name_is_selective (const BallastTauFileName *self)
{
  return g_ascii_strncasecmp (self->name, "sel_", strlen ("sel_")) == 0;
}

static gboolean
has_prefix (const BallastTauFileName *self, const char *prefix)
{
  return prefix != NULL && self->prefix_length == strlen (prefix) &&
         g_ascii_strncasecmp (self->name, prefix, self->prefix_length) == 0;
}

BallastTauSeriesGrade
ballast_tau_file_name_grade (const BallastTauFileName *self, const BallastTauFileKind *kind)
{
  if (!self->lacks_rank && has_prefix (self, kind->final_prefix))
    return self->date == 0 ? BALLAST_TAU_SERIES_FINAL : BALLAST_TAU_SERIES_DATED;
  if (!self->lacks_rank && has_prefix (self, kind->interim_prefix))
    return self->date == 0 ? BALLAST_TAU_SERIES_INTERIM : BALLAST_TAU_SERIES_DATED;
  return ballast_tau_file_name_is_selective (self) ? BALLAST_TAU_SERIES_SELECTIVE : BALLAST_TAU_SERIES_OTHER;
}

/* Of two names for one file, TAU's own spelling comes first: the shorter, or that in lower case. */
static int
compare_files (gconstpointer left, gconstpointer right)
{
  const BallastTauFileName *a = left;
  const BallastTauFileName *b = right;
  int order = compare_series (a, b);

  if (order == 0)
    order = ballast_tau_thread_id_compare (&a->id, &b->id);
  if (order == 0)
    order = COMPARE (a->date, b->date);
  if (order == 0)
    order = COMPARE (strlen (a->name), strlen (b->name));
  return order != 0 ? order : strcmp (b->name, a->name);
}

/* All the threads' files, or those in the series of @like. */
static GArray *
list_files (const BallastFolder *folder, const BallastTauFileName *like)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (BallastTauFileName));

  for (guint i = 0; i < folder->names->len; i++)
    {
      BallastTauFileName file;
      if (ballast_tau_file_name_parse (&file, ballast_folder_get_name (folder, i)) &&
          (like == NULL || compare_series (&file, like) == 0))
        g_array_append_val (files, file);
    }
  g_array_sort (files, compare_files);
  return files;
}

static gboolean
is_of_kind (const BallastFolder *folder, const BallastTauFileName *files, guint n_files, const BallastTauFileKind *kind)
{
  gboolean holds_another_format = FALSE;
  const guint max_probed_after_another = 4;

  for (guint i = 0; i < n_files && !(holds_another_format && i >= max_probed_after_another); i++)
    {
      g_autofree char *path = ballast_folder_build_path (folder, files[i].name);
      const BallastFormat *format = ballast_format_of_file (path);
      if (format != NULL && format->recognize == kind->recognize)
        return TRUE;
      holds_another_format |= format != NULL;
    }
  return !holds_another_format && ballast_tau_file_name_grade (files, kind) < BALLAST_TAU_SERIES_OTHER;
}

static int
compare_preference (gconstpointer a, gconstpointer b, gpointer kind)
{
  int order = COMPARE (ballast_tau_file_name_grade (a, kind), ballast_tau_file_name_grade (b, kind));

  return order != 0 ? order : compare_series (a, b);
}

gboolean
ballast_tau_series_contain (const GArray *series, const BallastTauFileName *file)
{
  for (guint i = 0; i < series->len; i++)
    if (compare_series (&g_array_index (series, BallastTauFileName, i), file) == 0)
      return TRUE;
  return FALSE;
}

void
ballast_tau_find_series (const BallastFolder *folder, const BallastTauFileKind *kind, GArray *series)
{
  g_autoptr (GArray) files = list_files (folder, NULL);

  for (guint start = 0, count = 1; start < files->len; start += count)
    {
      const BallastTauFileName *first = &g_array_index (files, BallastTauFileName, start);
      count = 1;
      while (start + count < files->len && compare_series (first, first + count) == 0)
        count++;
      if (!ballast_tau_series_contain (series, first) && is_of_kind (folder, first, count, kind))
        g_array_append_vals (series, first, 1);
    }
  g_array_sort_with_data (series, compare_preference, (gpointer) kind);
}

GArray *
ballast_tau_list_series (const BallastFolder *folder, const BallastTauFileName *like, gint64 date, GPtrArray *repeats)
{
  GArray *files = list_files (folder, like);
  guint n_kept = 0;

  for (guint i = 0; i < files->len; i++)
    {
      const BallastTauFileName *file = &g_array_index (files, BallastTauFileName, i);
      BallastTauFileName *last = n_kept > 0 ? &g_array_index (files, BallastTauFileName, n_kept - 1) : NULL;

      if (last == NULL || ballast_tau_thread_id_compare (&last->id, &file->id) != 0)
        g_array_index (files, BallastTauFileName, n_kept++) = *file;
      else if (file->date == last->date)
        g_ptr_array_add (repeats, (gpointer) file->name);
      else if (ABS (date - file->date) < ABS (date - last->date))
        *last = *file;
    }
  return g_array_set_size (files, n_kept);
}
