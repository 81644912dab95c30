/*
 * The file has one side of each metric for each node. The other side, and the slots that unite nodes, are computed from
 * several rows. Where those would be many, the result is kept, so that no request reads much and little stays in
 * memory.
 */

#include "formats/cube/ballast-cube-values-private.h"

#include "model/ballast-combine-private.h"
#include "model/ballast-rounding-private.h"

#define MAX_ROWS_TO_READ 32

typedef struct
{
  guint32 first_share;
  guint32 n_shares; /* 0 for a node */
  gboolean is_kept;
  guint32 n_ran;
  guint8 *ran; /* a bit for each thread that ran it; NULL if no thread has any value */
} Slot;

struct _BallastCubeValues
{
  GObject parent_instance;

  BallastCubeArchive *archive;
  BallastCubeAnchor *anchor;
  const BallastCubeNode *nodes;
  guint n_threads;
  guint n_summarized; /* columns */
  GPtrArray *rows;
  GArray *sources; /* that of the calls, then each metric's: one for two columns */
  GArray *slots;
  GArray *shares;
  GPtrArray *kept; /* for each column, a table from slot to values; none are there for zeros */
};

static void ballast_cube_values_iface_init (BallastValuesInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (BallastCubeValues, ballast_cube_values, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (BALLAST_TYPE_VALUES, ballast_cube_values_iface_init))

/* One column, on a range of threads. In all that follows, values that are NULL are zeros. */
typedef struct
{
  BallastCubeValues *values;
  const BallastCubeSource *source;
  guint column;
  guint first_thread;
  guint n_threads;
  GError *error;
} Request;

static Slot *
get_slot (BallastCubeValues *self, guint slot)
{
  return &g_array_index (self->slots, Slot, slot);
}

static const BallastCubeSource *
get_source (BallastCubeValues *self, guint column)
{
  return &g_array_index (self->sources, BallastCubeSource, column / 2);
}

static Request
make_request (BallastCubeValues *self, guint column, guint first_thread, guint n_threads)
{
  return (Request){ self, get_source (self, column), column, first_thread, n_threads };
}

/* Takes both. */
static double *
combine (const Request *self, double *so_far, double *more)
{
  BallastCombine how = self->source->combine;

  if (so_far == NULL || more == NULL)
    return so_far != NULL ? so_far : more;
  for (guint i = 0; i < self->n_threads; i++)
    so_far[i] = how == BALLAST_COMBINE_SUM ? so_far[i] + more[i] : ballast_combine_unlike_sum (how, so_far[i], more[i]);
  g_free (more);
  return so_far;
}

static double *
read_stored (Request *self, guint node)
{
  if (self->error != NULL || !ballast_cube_rows_has (self->source->rows, node))
    return NULL;

  g_autofree double *values = g_new (double, self->n_threads);

  return ballast_cube_rows_read (self->source->rows, &self->source->field, node, self->first_thread, self->n_threads,
                                 values, &self->error)
             ? g_steal_pointer (&values)
             : NULL;
}

static double *
read_kept (const Request *self, guint slot)
{
  const double *kept = g_hash_table_lookup (self->values->kept->pdata[self->column], GUINT_TO_POINTER (slot));

  return kept != NULL ? g_memdup2 (kept + self->first_thread, self->n_threads * sizeof *kept) : NULL;
}

static gboolean
is_kept (const Request *self, guint slot)
{
  BallastQuantity stored = self->source->is_inclusive             ? BALLAST_QUANTITY_INCLUSIVE
                           : self->column == BALLAST_COLUMN_CALLS ? BALLAST_QUANTITY_CALLS
                                                                  : BALLAST_QUANTITY_EXCLUSIVE;
  const Slot *at = get_slot (self->values, slot);

  return at->is_kept && (at->n_shares > 0 || ballast_column_get_quantity (self->column) != stored);
}

static double *
compute_exclusive (Request *self, guint node)
{
  const BallastCubeNode *nodes = self->values->nodes;
  double *own = read_stored (self, node);
  g_autofree double *below = NULL;

  for (guint child = node + 1; self->source->is_inclusive && child < nodes[node].end; child = nodes[child].end)
    below = combine (self, below, read_stored (self, child));
  if (below != NULL && own == NULL)
    own = g_new0 (double, self->n_threads);

  for (guint i = 0; below != NULL && i < self->n_threads; i++)
    own[i] = self->source->field.number < BALLAST_CUBE_SIGNED && ballast_equal_but_for_rounding (own[i], below[i])
                 ? 0
                 : own[i] - below[i];
  return own;
}

static double *
compute_inclusive (Request *self, guint node)
{
  const BallastCubeNode *nodes = self->values->nodes;
  double *values = read_stored (self, node);

  if (self->source->is_inclusive || self->source->combine == BALLAST_COMBINE_NONE)
    return values;
  for (guint below = node + 1; below < nodes[node].end;)
    {
      gboolean is_whole = is_kept (self, below);

      values = combine (self, values, is_whole ? read_kept (self, below) : read_stored (self, below));
      below = is_whole ? nodes[below].end : below + 1;
    }
  return values;
}

static double *
compute_node (Request *self, guint node)
{
  const BallastCubeNode *nodes = self->values->nodes;
  double *calls = NULL;

  if (self->column != BALLAST_COLUMN_CHILD_CALLS)
    return ballast_column_get_quantity (self->column) == BALLAST_QUANTITY_INCLUSIVE ? compute_inclusive (self, node)
                                                                                    : compute_exclusive (self, node);
  for (guint child = node + 1; child < nodes[node].end; child = nodes[child].end)
    calls = combine (self, calls, compute_exclusive (self, child));
  return calls;
}

static double *
compute (Request *self, guint slot)
{
  const Slot *at = get_slot (self->values, slot);
  gboolean skips_nested = ballast_column_get_quantity (self->column) == BALLAST_QUANTITY_INCLUSIVE;
  double *values = NULL;

  if (at->n_shares == 0)
    return compute_node (self, slot);
  for (guint i = 0; i < at->n_shares; i++)
    {
      const BallastCubeShare *share = &g_array_index (self->values->shares, BallastCubeShare, at->first_share + i);

      if (!share->is_nested || !skips_nested)
        values =
            combine (self, values,
                     is_kept (self, share->node) ? read_kept (self, share->node) : compute_node (self, share->node));
    }
  return values;
}

/* All NaN if the file is no longer the one that was opened. */
static double *
fetch (BallastCubeValues *self, guint slot, guint column, guint first_thread, guint n_threads)
{
  Request request = make_request (self, column, first_thread, n_threads);

  if (request.source->rows == NULL)
    return NULL;

  double *values = is_kept (&request, slot) ? read_kept (&request, slot) : compute (&request, slot);

  if (request.error != NULL || !ballast_cube_archive_check (self->archive, NULL))
    {
      values = g_renew (double, values, n_threads);
      for (guint i = 0; i < n_threads; i++)
        values[i] = NAN;
    }
  g_clear_error (&request.error);
  return values;
}

static gboolean
has_run (const Slot *slot, guint thread)
{
  return slot->ran != NULL && (slot->ran[thread / 8] >> thread % 8 & 1);
}

static gboolean
has_column (BallastValues *values, guint column)
{
  return TRUE;
}

static void
accumulate (BallastValues *values, guint slot, guint column, double *sums, guint8 *ran)
{
  BallastCubeValues *self = (BallastCubeValues *) values;
  const Slot *at = get_slot (self, slot);
  g_autofree double *row = at->ran != NULL ? fetch (self, slot, column, 0, self->n_threads) : NULL;

  for (guint thread = 0; at->ran != NULL && thread < self->n_threads; thread++)
    if (has_run (at, thread) || (row != NULL && row[thread] != 0))
      {
        sums[thread] += row != NULL ? row[thread] : 0;
        ran[thread] = TRUE;
      }
}

static double
get (BallastValues *values, guint slot, guint column, guint thread)
{
  BallastCubeValues *self = (BallastCubeValues *) values;
  g_autofree double *value = get_slot (self, slot)->ran != NULL ? fetch (self, slot, column, thread, 1) : NULL;

  return value != NULL ? *value : 0;
}

static gboolean
check (BallastValues *values, GError **error)
{
  return ballast_cube_archive_check (((BallastCubeValues *) values)->archive, error);
}

static void
ballast_cube_values_iface_init (BallastValuesInterface *iface)
{
  iface->has_column = has_column;
  iface->accumulate = accumulate;
  iface->get = get;
  iface->check = check;
}

static void
ballast_cube_values_finalize (GObject *object)
{
  BallastCubeValues *self = BALLAST_CUBE_VALUES (object);

  for (guint slot = 0; slot < self->slots->len; slot++)
    g_free (get_slot (self, slot)->ran);
  g_ptr_array_unref (self->rows);
  g_array_unref (self->sources);
  g_array_unref (self->slots);
  g_array_unref (self->shares);
  g_ptr_array_unref (self->kept);
  ballast_cube_anchor_free (self->anchor);
  ballast_cube_archive_free (self->archive);

  G_OBJECT_CLASS (ballast_cube_values_parent_class)->finalize (object);
}

static void
ballast_cube_values_class_init (BallastCubeValuesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_cube_values_finalize;
}

static void
ballast_cube_values_init (BallastCubeValues *self)
{
  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_cube_rows_free);
  self->sources = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (BallastCubeSource)), 1);
  self->slots = g_array_new (FALSE, TRUE, sizeof (Slot));
  self->shares = g_array_new (FALSE, FALSE, sizeof (BallastCubeShare));
  self->kept = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
}

BallastCubeValues *
ballast_cube_values_new (BallastCubeArchive *archive, BallastCubeAnchor *anchor, BallastTrialBuilder *builder)
{
  BallastCubeValues *self = g_object_new (BALLAST_TYPE_CUBE_VALUES, NULL);
  g_autofree guint32 *n_rows_below = g_new0 (guint32, anchor->nodes->len);

  self->archive = archive;
  self->anchor = anchor;
  self->nodes = (const BallastCubeNode *) anchor->nodes->data;
  self->n_threads = anchor->threads->len;
  g_array_set_size (self->slots, anchor->nodes->len);
  for (guint node = anchor->nodes->len; node-- > 0;)
    {
      Slot *slot = get_slot (self, node);

      ballast_trial_builder_add_slot (builder);
      slot->is_kept = n_rows_below[node] >= MAX_ROWS_TO_READ;
      if (self->nodes[node].parent != BALLAST_NONE)
        n_rows_below[self->nodes[node].parent] += 1 + (slot->is_kept ? 0 : n_rows_below[node]);
    }
  return self;
}

const BallastCubeRows *
ballast_cube_values_open_rows (BallastCubeValues *self, const BallastCubeMetric *metric, guint value_size,
                               GError **error)
{
  BallastCubeRows *rows = ballast_cube_rows_open (self->archive, self->anchor, metric, value_size, error);

  if (rows != NULL)
    g_ptr_array_add (self->rows, rows);
  return rows;
}

void
ballast_cube_values_set_calls (BallastCubeValues *self, const BallastCubeSource *source)
{
  g_array_index (self->sources, BallastCubeSource, 0) = *source;
}

void
ballast_cube_values_add_metric (BallastCubeValues *self, const BallastCubeSource *source)
{
  g_array_append_vals (self->sources, source, 1);
}

guint
ballast_cube_values_unite (BallastCubeValues *self, BallastTrialBuilder *builder, const BallastCubeShare *shares,
                           guint n_shares)
{
  Slot slot = { self->shares->len, n_shares, n_shares > MAX_ROWS_TO_READ };

  if (n_shares == 1)
    return shares->node;
  g_array_append_vals (self->shares, shares, n_shares);
  g_array_append_val (self->slots, slot);
  return ballast_trial_builder_add_slot (builder);
}

/*
 * Score-P gives an OpenMP worker its master's path to a region. So it has inclusive costs, calls made and extremes of
 * time in code that it never ran.
 */
static gboolean
shows_running (BallastCubeValues *self, guint column)
{
  BallastQuantity quantity = ballast_column_get_quantity (column);

  return get_source (self, BALLAST_COLUMN_CALLS)->rows == NULL || quantity == BALLAST_QUANTITY_CALLS ||
         (quantity == BALLAST_QUANTITY_EXCLUSIVE && get_source (self, column)->combine == BALLAST_COMBINE_SUM);
}

/* Notes who ran the slot, if the column tells. If not, that is known already. */
static BallastSummary
summarize_row (BallastCubeValues *self, Slot *slot, const double *row, guint column)
{
  BallastCombine how = get_source (self, column)->combine;
  gboolean tells = shows_running (self, column);
  g_autofree double *values = g_new (double, self->n_threads);
  guint n_values = 0;

  if (slot->ran == NULL)
    slot->ran = g_new0 (guint8, self->n_threads / 8 + 1);
  for (guint thread = 0; thread < self->n_threads; thread++)
    if (row[thread] != 0 || (!tells && has_run (slot, thread)))
      {
        values[n_values++] = row[thread];
        slot->n_ran += tells && !has_run (slot, thread);
        slot->ran[thread / 8] |= tells << thread % 8;
      }

  /* In place of a sum, an extreme has the extreme of all threads. Other statistics cannot be made from that. */
  if (how != BALLAST_COMBINE_SUM)
    {
      BallastSummary extreme = { 0, NAN, NAN, NAN, 0, BALLAST_NONE };

      for (guint i = 0; i < n_values; i++)
        extreme.sum = ballast_combine_unlike_sum (how, extreme.sum, values[i]);
      return extreme;
    }

  BallastSummary summary = ballast_summary_of (values, n_values);

  for (guint thread = self->n_threads; summary.worst != BALLAST_NONE && thread-- > 0;)
    if (row[thread] == summary.max)
      summary.worst = thread;
  return summary;
}

/* Nodes go from the last to the first and before the other slots, so what is kept is there when it is needed. */
static gboolean
summarize_column (BallastCubeValues *self, guint column, BallastTrialBuilder *builder, BallastProgress *progress,
                  GCancellable *cancellable, GError **error)
{
  Request request = make_request (self, column, 0, self->n_threads);
  guint n_nodes = self->anchor->nodes->len;

  for (guint i = 0; request.source->rows != NULL && i < self->slots->len; i++)
    {
      guint slot = i < n_nodes ? n_nodes - 1 - i : i;
      g_autofree double *row = compute (&request, slot);

      if (request.error != NULL || g_cancellable_set_error_if_cancelled (cancellable, &request.error))
        {
          g_propagate_error (error, request.error);
          return FALSE;
        }
      if (i % 256 == 0)
        ballast_progress_set_fraction (progress,
                                       (self->n_summarized + (double) i / self->slots->len) / self->kept->len);
      if (row == NULL)
        continue;

      BallastSummary summary = summarize_row (self, get_slot (self, slot), row, column);

      ballast_trial_builder_add_summary (builder, slot, column, &summary);
      if (is_kept (&request, slot))
        g_hash_table_insert (self->kept->pdata[column], GUINT_TO_POINTER (slot), g_steal_pointer (&row));
    }
  self->n_summarized++;
  return TRUE;
}

/* Only now is it known which threads ran a slot without a value in this column. */
static void
add_zeros (BallastCubeValues *self, guint slot, guint column, BallastSummaries *summaries)
{
  const Slot *at = get_slot (self, slot);
  BallastSummary summary = ballast_summaries_get (summaries, slot, column);

  if (summary.n_ran == 0 || summary.n_ran == at->n_ran)
    return;

  BallastSummary zeros = { .n_ran = at->n_ran - summary.n_ran, .worst = BALLAST_NONE };

  ballast_summaries_merge (summaries, slot, column, &zeros);
}

gboolean
ballast_cube_values_summarize (BallastCubeValues *self, BallastTrialBuilder *builder, BallastProgress *progress,
                               GCancellable *cancellable, GError **error)
{
  guint n_columns = ballast_column_count (self->sources->len - 1);

  for (guint column = 0; column < n_columns; column++)
    g_ptr_array_add (self->kept, g_hash_table_new_full (NULL, NULL, NULL, g_free));
  for (guint pass = 0; pass < 2; pass++)
    for (guint column = 0; column < n_columns; column++)
      if (shows_running (self, column) == (pass == 0) &&
          !summarize_column (self, column, builder, progress, cancellable, error))
        return FALSE;

  ballast_trial_builder_seal (builder);
  for (guint column = 0; column < n_columns; column++)
    for (guint slot = 0;
         get_source (self, column)->rows != NULL && shows_running (self, column) && slot < self->slots->len; slot++)
      add_zeros (self, slot, column, ballast_trial_builder_peek (builder)->summaries);
  return ballast_cube_archive_check (self->archive, error);
}
