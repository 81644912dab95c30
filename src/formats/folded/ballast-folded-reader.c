/* Folded stacks: a line for each stack, as in "main;solve;norm 12", and a file for each rank. */

#include "formats/folded/ballast-folded-reader-private.h"

#include "formats/ballast-call-trees-private.h"
#include "formats/ballast-content-private.h"
#include "formats/ballast-input-private.h"
#include "formats/ballast-lines-private.h"
#include "formats/ballast-text-private.h"
#include "formats/folded/ballast-folded-ranks-private.h"
#include "formats/folded/ballast-folded-recognize-private.h"
#include "formats/folded/ballast-folded-syntax-private.h"
#include "formats/tau/ballast-tau-census-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

enum
{
  MAX_DEPTH = 1000000,
  MAX_QUOTED_BYTES = 60,
  STRINGS_SIZE = 4096,
};

typedef struct
{
  double exclusive;
  double inclusive;
} Cost;

typedef struct
{
  BallastTrialBuilder *builder;
  BallastCallTrees *trees;
  GCancellable *cancellable;
  GStringChunk *strings;
  GHashTable *symbol_of_frame;
  GString *frame;

  /* Of the file that is being read. */
  GArray *costs; /* by slot */
  GArray *slots; /* those with a cost */

  gulong n_stacks;
  gulong n_with_two_counts;
  gulong n_skipped;
  char *first_comment;
  char *first_stray;
} Reader;

static void
reader_clear (Reader *self)
{
  ballast_call_trees_free (self->trees);
  g_string_chunk_free (self->strings);
  g_hash_table_unref (self->symbol_of_frame);
  g_string_free (self->frame, TRUE);
  g_array_unref (self->costs);
  g_array_unref (self->slots);
  g_free (self->first_comment);
  g_free (self->first_stray);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static guint
ensure_symbol (Reader *self, BallastFoldedSpan frame)
{
  g_string_append_len (g_string_truncate (self->frame, 0), frame.start, frame.end - frame.start);

  guint index = ballast_index_table_lookup (self->symbol_of_frame, self->frame->str);

  if (index == BALLAST_NONE)
    {
      BallastSymbol symbol =
          ballast_folded_parse_frame (g_string_chunk_insert (self->strings, self->frame->str), self->strings);

      index = ballast_trial_builder_add_symbol (self->builder, &symbol);
      ballast_index_table_insert (self->symbol_of_frame, symbol.full_name, index);
    }
  return index;
}

static Cost *
get_cost (Reader *self, guint slot)
{
  if (slot >= self->costs->len)
    g_array_set_size (self->costs, slot + 1);
  return &g_array_index (self->costs, Cost, slot);
}

static void
add_stack (Reader *self, BallastFoldedSpan stack, double count)
{
  guint slot = BALLAST_NONE;

  for (BallastFoldedSpan frame; ballast_folded_take_frame (&stack, &frame);)
    {
      slot = ballast_call_trees_ensure_path (self->trees, slot, ensure_symbol (self, frame));

      Cost *cost = get_cost (self, slot);

      if (cost->inclusive == 0)
        ballast_index_array_add (self->slots, slot);
      cost->inclusive += count;
    }
  get_cost (self, slot)->exclusive += count;
}

static void
skip_line (Reader *self, BallastFoldedSpan line, char **first)
{
  gssize length = line.end - line.start;

  self->n_skipped++;
  if (*first != NULL)
    return;

  g_autofree char *valid = g_utf8_make_valid (line.start, MIN (length, MAX_QUOTED_BYTES));

  for (char *at = valid; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';
  *first = g_strconcat (valid, length > MAX_QUOTED_BYTES ? "…" : "", NULL);
}

static gboolean
check_depth (BallastFoldedSpan stack, guint line, GError **error)
{
  guint depth = 0;

  for (BallastFoldedSpan frame; ballast_folded_take_frame (&stack, &frame);)
    if (++depth > MAX_DEPTH)
      {
        g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                     _ ("The stack on line %1$u has more than %2$'u frames."), line, MAX_DEPTH);
        return FALSE;
      }
  return TRUE;
}

static gboolean
read_line (gpointer data, const BallastLine *line, GError **error)
{
  Reader *self = data;
  BallastFoldedSpan text = { line->text->str, line->text->str + line->text->len };
  double count = 0;
  BallastFoldedKind kind = ballast_folded_parse_line (&text, &count);

  if (kind == BALLAST_FOLDED_STACK)
    {
      if (line->text->len > MAX_DEPTH && !check_depth (text, line->number, error))
        return FALSE;
      self->n_stacks++;
      self->n_with_two_counts += ballast_folded_ends_in_count (text);
      if (count > 0)
        add_stack (self, text, count);
    }
  else if (kind != BALLAST_FOLDED_BLANK)
    skip_line (self, text, kind == BALLAST_FOLDED_COMMENT ? &self->first_comment : &self->first_stray);
  return TRUE;
}

/* Returns the thread, or BALLAST_NONE. A file that fails adds no values. */
static guint
read_file (Reader *self, const char *path, guint rank, BallastProgress *progress, GError **error)
{
  guint thread = BALLAST_NONE;

  if (ballast_read_lines (path, read_line, self, progress, self->cancellable, error))
    {
      thread = ballast_trial_builder_add_thread (self->builder, rank, 0, 0);
      ballast_trial_builder_begin_thread (self->builder, thread);
      for (guint i = 0; i < self->slots->len; i++)
        {
          const Cost *cost = get_cost (self, ballast_index_at (self->slots, i));
          double record[] = { [BALLAST_COLUMN_FIRST_METRIC] = cost->exclusive, cost->inclusive };

          ballast_trial_builder_add_values (self->builder, ballast_index_at (self->slots, i), record);
        }
      ballast_trial_builder_end_thread (self->builder);
    }
  while (self->slots->len > 0)
    *get_cost (self, ballast_index_array_pop (self->slots)) = (Cost){ 0 };
  return thread;
}

static gboolean
check_content (const char *path, GError **error)
{
  g_autoptr (GBytes) head = ballast_input_read_head (path, BALLAST_HEAD_SIZE, error);
  gsize length = 0;
  const guint8 *data = head != NULL ? g_bytes_get_data (head, &length) : NULL;

  return head != NULL &&
         (ballast_folded_recognize (path, head, TRUE) || ballast_fail (error, ballast_content_describe (data, length)));
}

static void
read_rank (Reader *self, const BallastFolder *folder, const BallastFoldedFile *file, BallastTauCensus *census)
{
  g_autofree char *path = ballast_folder_build_path (folder, file->name);
  g_autoptr (GError) cause = NULL;
  BallastTauThreadId id = { file->rank };
  guint thread = check_content (path, &cause) ? read_file (self, path, file->rank, NULL, &cause) : BALLAST_NONE;

  if (thread == BALLAST_NONE)
    {
      ballast_tau_census_leave_out (census, &id, file->name, cause);
      return;
    }
  ballast_tau_census_add (census, &id, 0, 0);
  ballast_trial_builder_add_metadata (self->builder, thread, "File", file->name);
}

static gboolean
read_folder (Reader *self, const BallastFolder *folder, BallastProgress *progress, GError **error)
{
  g_autoptr (BallastFoldedRanks) ranks = ballast_folded_ranks_find (folder);
  g_autoptr (BallastTauCensus) census = ballast_tau_census_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; ranks != NULL && i < ranks->files->len; i++)
    {
      const BallastFoldedFile *file = ballast_folded_ranks_get_file (ranks, i);

      if (i > 0 && file[-1].rank == file->rank)
        {
          g_ptr_array_add (ballast_tau_census_get_repeats (census), (gpointer) file->name);
          continue;
        }
      read_rank (self, folder, file, census);
      if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
        return FALSE;
      g_ptr_array_add (names, (gpointer) file->name);
      ballast_progress_set_fraction (progress, (i + 1.0) / ranks->files->len);
    }
  if (ranks == NULL)
    return ballast_tau_census_report (census, self->builder, error);

  g_autofree char *list = ballast_list_names (ranks->are_called_ranks ? ranks->others : names);

  if (!ranks->are_called_ranks)
    ballast_trial_builder_add_notice (
        self->builder,
        _ ("These files are read as the ranks of one run: %s. If they are separate runs, open each file."), list);
  else if (ranks->others->len > 0)
    ballast_trial_builder_add_notice (self->builder,
                                      _ ("The folder also holds %s, which was not read. Open it by its name."), list);
  return ballast_tau_census_report (census, self->builder, error);
}

static void
add_notices (Reader *self)
{
  if (self->n_skipped > 0)
    ballast_trial_builder_add_notice (
        self->builder,
        g_dngettext (GETTEXT_PACKAGE, "%1$lu line was skipped because it is no stack with a count: “%2$s”.",
                     "%1$lu lines were skipped because they are no stacks with counts, such as “%2$s”.",
                     self->n_skipped),
        self->n_skipped, self->first_stray != NULL ? self->first_stray : self->first_comment);
  if (self->n_stacks > 1 && self->n_with_two_counts == self->n_stacks)
    ballast_trial_builder_add_notice (self->builder, "%s",
                                      _ ("Every line ends in two numbers, as in a comparison of two profiles. The last "
                                         "is read as the count, and the other as part of the name."));
}

gboolean
ballast_folded_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                     GCancellable *cancellable, GError **error)
{
  g_auto (Reader) self = {
    .builder = builder,
    .trees = ballast_call_trees_new (builder),
    .cancellable = cancellable,
    .strings = g_string_chunk_new (STRINGS_SIZE),
    .symbol_of_frame = g_hash_table_new (g_str_hash, g_str_equal),
    .frame = g_string_new (NULL),
    .costs = g_array_new (FALSE, TRUE, sizeof (Cost)),
    .slots = ballast_index_array_new (),
  };

  ballast_trial_builder_add_metric (builder, "samples", "count", BALLAST_COMBINE_SUM);
  if (source->folder != NULL ? !read_folder (&self, source->folder, progress, error)
                             : read_file (&self, source->file, 0, progress, error) == BALLAST_NONE)
    return FALSE;

  add_notices (&self);
  return ballast_call_trees_finish_sampled (self.trees, error);
}
