/* A file opens its process, with all its threads and dumps. A folder opens its processes as ranks. */

#include "formats/callgrind/ballast-callgrind-reader-private.h"

#include "formats/ballast-locate-private.h"
#include "formats/ballast-portal-private.h"
#include "formats/ballast-text-private.h"
#include "formats/callgrind/ballast-callgrind-events-private.h"
#include "formats/callgrind/ballast-callgrind-files-private.h"

#include <glib/gi18n-lib.h>

/* For each doubt, the names that it is about. */
enum
{
  DOUBT_UNENDED,
  DOUBT_MISSING,
  DOUBT_INCONSISTENT,
  N_DOUBTS,
};

typedef struct
{
  BallastSource *source;
  BallastTrialBuilder *builder;
  BallastCallgrindCode *code;
  GPtrArray *files;
  GArray *sums;
  GPtrArray *doubts[N_DOUBTS];
} Reader;

static BallastCallgrindFile *
get_file (Reader *self, guint index)
{
  return self->files->pdata[index];
}

static gboolean
fail_for_file (Reader *self, const BallastCallgrindFile *file, GError **error)
{
  g_autofree char *name = g_path_get_basename (file->path);

  if (self->source->folder != NULL || !g_str_equal (file->path, self->source->file))
    ballast_prefix_error_with_path (error, name);
  return FALSE;
}

/* An empty file is what a killed process leaves. Any other without a header is damaged. */
static gboolean
drop_empty_files (Reader *self, GError **error)
{
  for (guint i = self->files->len; i-- > 0;)
    {
      BallastCallgrindFile *file = get_file (self, i);

      if (file->error != NULL && !file->is_empty)
        {
          g_propagate_error (error, g_steal_pointer (&file->error));
          return fail_for_file (self, file, error);
        }
      if (file->is_empty)
        {
          g_ptr_array_add (self->doubts[DOUBT_UNENDED], g_path_get_basename (file->path));
          g_ptr_array_remove_index (self->files, i);
        }
    }
  return self->files->len > 0 || ballast_fail (error, _ ("The file is empty."));
}

/* The last number in the name that is not the process's id, or BALLAST_NONE. */
static guint
find_rank_in_name (const BallastCallgrindFile *file)
{
  guint rank = BALLAST_NONE;
  guint number = 0;

  for (const char *at = file->stem; (at = strpbrk (at, "0123456789")) != NULL; at += strspn (at, "0123456789"))
    if (ballast_scan_index (&at, &number) && number != file->head.pid)
      rank = number;
  return rank;
}

/* The first file of each process, and then the end. */
static GArray *
list_processes (Reader *self, gboolean *has_named_ranks)
{
  GArray *starts = ballast_index_array_new ();
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->files->len; i++)
    if (i == 0 || get_file (self, i)->head.pid != get_file (self, i - 1)->head.pid ||
        !g_str_equal (get_file (self, i)->stem, get_file (self, i - 1)->stem))
      {
        guint rank = find_rank_in_name (get_file (self, i));

        if (rank != BALLAST_NONE)
          g_hash_table_add (ranks, GUINT_TO_POINTER (rank));
        ballast_index_array_add (starts, i);
      }
  *has_named_ranks = starts->len > 1 && g_hash_table_size (ranks) == starts->len;
  ballast_index_array_add (starts, self->files->len);
  return starts;
}

static void
describe_run (Reader *self, const BallastCallgrindHead *head)
{
  if (head->command != NULL && *head->command != '\0')
    {
      g_autofree char *program = g_strndup (head->command, strcspn (head->command, " "));

      ballast_trial_builder_add_metadata (self->builder, BALLAST_NONE, "Command Line", head->command);
      ballast_trial_builder_add_metadata (self->builder, BALLAST_NONE, "Executable", program);
    }
  if (head->creator != NULL)
    ballast_trial_builder_add_metadata (self->builder, BALLAST_NONE, "Creator", head->creator);

  for (guint i = 0; i < head->descriptions->len; i++)
    {
      g_auto (GStrv) halves = g_strsplit (head->descriptions->pdata[i], ":", 2);

      /* The time range is one dump's. */
      if (g_strv_length (halves) == 2 && *g_strstrip (halves[1]) != '\0' &&
          !g_str_equal (g_strstrip (halves[0]), "Timerange"))
        ballast_trial_builder_add_metadata (self->builder, BALLAST_NONE, halves[0], halves[1]);
    }
}

/* The keys, in order. Valgrind counts threads and dumps from 1, so @has_gap tells that files are missing. */
static GArray *
list_numbers (GHashTable *table, gboolean *has_gap)
{
  GArray *numbers = ballast_index_array_new ();
  GHashTableIter iter;
  gpointer key = NULL;

  for (g_hash_table_iter_init (&iter, table); g_hash_table_iter_next (&iter, &key, NULL);)
    ballast_index_array_add (numbers, GPOINTER_TO_UINT (key));
  g_array_sort (numbers, ballast_compare_indexes);
  *has_gap |= ballast_index_at (numbers, numbers->len - 1) > numbers->len;
  return numbers;
}

static void
add_threads (Reader *self, const BallastCallgrindProcess *process, const BallastCallgrindFile *first, guint rank)
{
  gboolean has_gap = FALSE;
  gboolean is_consistent = !process->lacks_costs;
  g_autoptr (GArray) threads = list_numbers (process->tallies, &has_gap);
  g_autofree char *pid = g_strdup_printf ("%u", first->head.pid);

  g_array_unref (list_numbers (process->parts, &has_gap));
  for (guint i = 0; i < threads->len; i++)
    {
      guint number = ballast_index_at (threads, i);
      guint first_number = ballast_index_at (threads, 0) > 0;
      guint handle = ballast_trial_builder_add_thread (self->builder, rank, 0, number - first_number);

      if (first->head.pid > 0)
        ballast_trial_builder_add_metadata (self->builder, handle, "pid", pid);
      ballast_trial_builder_begin_thread (self->builder, handle);
      is_consistent &= ballast_callgrind_add_values (
          self->code, g_hash_table_lookup (process->tallies, GUINT_TO_POINTER (number)), &process->traits);
      ballast_trial_builder_end_thread (self->builder);
    }

  const gboolean applies[N_DOUBTS] = {
    [DOUBT_UNENDED] = process->lacks_summary || (process->traits.is_from_valgrind && !process->has_ended),
    [DOUBT_MISSING] = process->traits.is_from_valgrind && has_gap,
    [DOUBT_INCONSISTENT] = !is_consistent,
  };

  for (guint i = 0; i < N_DOUBTS; i++)
    if (applies[i])
      g_ptr_array_add (self->doubts[i], g_path_get_basename (first->path));
}

static gboolean
read_process (Reader *self, guint start, guint end, guint rank, BallastProgress *progress, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (GHashTable) tallies =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ballast_callgrind_tally_free);
  g_autoptr (GHashTable) parts = g_hash_table_new (NULL, NULL);
  BallastCallgrindProcess process = { self->code, get_file (self, 0)->head.events, self->sums, tallies, parts };

  for (guint i = start; i < end; i++)
    {
      if (!ballast_callgrind_parse (get_file (self, i)->path, &process, self->files->len == 1 ? progress : NULL,
                                    cancellable, error))
        return fail_for_file (self, get_file (self, i), error);
      ballast_progress_set_fraction (progress, (i + 1.0) / self->files->len);
    }
  add_threads (self, &process, get_file (self, start), rank);
  return TRUE;
}

static void
add_notices (Reader *self, guint n_processes)
{
  const char *const sentences[N_DOUBTS] = {
    [DOUBT_UNENDED] = _ ("The end of the run is missing: it was killed, is still going, or lost a file."),
    [DOUBT_MISSING] = _ ("The files of some threads or dumps are missing, and so are their costs."),
    [DOUBT_INCONSISTENT] = _ ("The calls or the summary cost more than all lines together: costs may be missing."),
  };

  for (guint i = 0; i < N_DOUBTS; i++)
    {
      g_autofree char *names = ballast_list_names (self->doubts[i]);

      if (self->doubts[i]->len > 0)
        ballast_trial_builder_add_notice (self->builder, "%s (%s)", sentences[i], names);
    }
  if (n_processes > 1)
    ballast_trial_builder_add_notice (self->builder, "%s",
                                      _ ("The folder’s processes are shown as the ranks of one run. If they are "
                                         "separate runs, which callgrind does not record, open each by its file."));
}

static void
name_after_process (BallastSource *source, const BallastCallgrindFile *first)
{
  g_free (source->name);
  source->name = g_filename_display_name (first->stem);
  if (g_str_has_suffix (source->name, ".callgrind"))
    *strrchr (source->name, '.') = '\0';
  if (source->folder != NULL)
    {
      g_free (source->path);
      source->path = g_strdup (first->path);
    }
}

static GPtrArray *
list_files (const BallastSource *source, GCancellable *cancellable)
{
  if (source->folder == NULL)
    return ballast_callgrind_list_process (source->file, cancellable);

  g_autoptr (GPtrArray) files = ballast_callgrind_list_folder (source->folder, cancellable);

  /* The file that was named is an empty one. */
  for (guint i = 0; source->file != NULL && i < files->len; i++)
    {
      const BallastCallgrindFile *file = files->pdata[i];
      g_autofree char *name = g_path_get_basename (source->file);

      if (file->error == NULL && g_str_equal (file->stem, name))
        return ballast_callgrind_list_process (file->path, cancellable);
    }
  return source->file != NULL ? g_ptr_array_new () : g_steal_pointer (&files);
}

static void
reader_clear (Reader *self)
{
  ballast_callgrind_code_free (self->code);
  g_ptr_array_unref (self->files);
  g_clear_pointer (&self->sums, g_array_unref);
  for (guint i = 0; i < N_DOUBTS; i++)
    g_ptr_array_unref (self->doubts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

gboolean
ballast_callgrind_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                        GCancellable *cancellable, GError **error)
{
  g_auto (Reader) self = { source, builder, ballast_callgrind_code_new (builder), list_files (source, cancellable) };

  for (guint i = 0; i < N_DOUBTS; i++)
    self.doubts[i] = g_ptr_array_new_with_free_func (g_free);
  if (g_cancellable_set_error_if_cancelled (cancellable, error) || !drop_empty_files (&self, error))
    return FALSE;

  const BallastCallgrindFile *first = get_file (&self, 0);
  g_autofree char *folder = g_path_get_dirname (first->path);

  if (first->head.thread > 0 && !g_str_has_suffix (first->path, first->stem) && ballast_portal_is_wrapper (folder))
    return ballast_fail (
        error, _ ("This is one part of a profile, and the sandbox hides the others. Open the folder that holds it."));

  gboolean has_named_ranks = FALSE;
  g_autoptr (GArray) starts = list_processes (&self, &has_named_ranks);

  self.sums = ballast_callgrind_add_metrics (builder, &first->head);
  describe_run (&self, &first->head);
  for (guint i = 0; i + 1 < starts->len; i++)
    {
      guint start = ballast_index_at (starts, i);
      guint rank = has_named_ranks ? find_rank_in_name (get_file (&self, start)) : i;

      if (!read_process (&self, start, ballast_index_at (starts, i + 1), rank, progress, cancellable, error))
        return FALSE;
    }

  add_notices (&self, starts->len - 1);
  if (source->file != NULL && (source->folder != NULL || g_str_equal (source->file, source->path)))
    name_after_process (source, first);
  return ballast_callgrind_code_finish (self.code, cancellable, error);
}
