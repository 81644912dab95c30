#include "model/ballast-arrays-private.h"
#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

BallastSignatureTable *
ballast_signature_table_new (void)
{
  BallastSignatureTable *self = g_new (BallastSignatureTable, 1);

  *self = (BallastSignatureTable){ g_array_new (FALSE, FALSE, sizeof (BallastSignatureEntry)),
                                   g_array_new (FALSE, FALSE, sizeof (BallastSegment)), NAN, NAN };
  return self;
}

void
ballast_signature_table_free (BallastSignatureTable *self)
{
  g_array_unref (self->entries);
  g_array_unref (self->segments);
  g_free (self);
}

int
ballast_signature_entry_compare (gconstpointer a, gconstpointer b)
{
  const BallastSignatureEntry *left = a;
  const BallastSignatureEntry *right = b;
  int order = ballast_compare_indexes (&left->context, &right->context);

  if (order == 0)
    order = ballast_compare_indexes (&left->metric, &right->metric);
  return order != 0 ? order : ballast_compare_indexes (&left->thread, &right->thread);
}

static GHashTable *
index_slots (const BallastScopes *scopes)
{
  static const BallastAccount accounts[] = { BALLAST_ACCOUNT_PROCEDURES, BALLAST_ACCOUNT_TAILS, BALLAST_ACCOUNT_TREE };
  GHashTable *scope_of_slot = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (accounts); i++)
    for (guint root = scopes->roots[accounts[i]], scope = scopes->at[root].end; --scope > root;)
      ballast_index_table_insert (scope_of_slot, GUINT_TO_POINTER (scopes->at[scope].slot), scope);
  return scope_of_slot;
}

void
ballast_signature_table_seal (BallastSignatureTable *self, BallastTrial *trial)
{
  if (self->entries->len == 0)
    {
      self->duration = self->tolerance = NAN;
      return;
    }

  g_autoptr (GHashTable) scope_of_slot = index_slots (&trial->scopes);
  g_autoptr (GHashTable) thread_of_handle = g_hash_table_new (NULL, NULL);
  guint n_kept = 0;

  for (guint thread = 0; thread < trial->threads->len; thread++)
    ballast_index_table_insert (
        thread_of_handle, GUINT_TO_POINTER (g_array_index (trial->threads, BallastThread, thread).handle), thread);
  for (guint i = 0; i < self->entries->len; i++)
    {
      BallastSignatureEntry entry = g_array_index (self->entries, BallastSignatureEntry, i);

      entry.context = ballast_index_table_lookup (scope_of_slot, GUINT_TO_POINTER (entry.context));
      entry.thread = ballast_index_table_lookup (thread_of_handle, GUINT_TO_POINTER (entry.thread));
      if (entry.context != BALLAST_NONE && entry.thread != BALLAST_NONE)
        g_array_index (self->entries, BallastSignatureEntry, n_kept++) = entry;
    }
  g_array_sort (g_array_set_size (self->entries, n_kept), ballast_signature_entry_compare);
}

static const BallastScopes *
get_unfiltered_scopes (BallastTrial *self)
{
  return &ballast_trial_get_original (self)->scopes;
}

static const BallastSignatureEntry *
get_entry (BallastTrial *self, guint index)
{
  return &g_array_index (self->signatures->entries, BallastSignatureEntry, index);
}

guint
ballast_trial_get_n_signatures (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  return self->signatures->entries->len;
}

/**
 * ballast_trial_get_segments:
 * @self: a trial
 * @index: a signature's index
 * @n_segments: (out): their number, which is at least 1
 *
 * Returns: (array length=n_segments) (transfer none): its segments, in the order of time
 */
const BallastSegment *
ballast_trial_get_segments (BallastTrial *self, guint index, guint *n_segments)
{
  g_return_val_if_fail (index < ballast_trial_get_n_signatures (self) && n_segments != NULL, NULL);

  *n_segments = get_entry (self, index)->n_segments;
  return &g_array_index (self->signatures->segments, BallastSegment, get_entry (self, index)->first_segment);
}

/**
 * ballast_trial_get_signature:
 * @self: a trial
 * @index: a signature's index
 * @signature: (out caller-allocates): what it is of
 */
void
ballast_trial_get_signature (BallastTrial *self, guint index, BallastSignature *signature)
{
  g_return_if_fail (index < ballast_trial_get_n_signatures (self) && signature != NULL);

  const BallastSignatureEntry *entry = get_entry (self, index);
  guint n_segments = 0;
  const BallastSegment *segments = ballast_trial_get_segments (self, index, &n_segments);

  *signature = (BallastSignature){ entry->context, ballast_trial_get_context_symbol (self, entry->context),
                                   entry->metric, entry->thread };
  for (guint i = 0; i < n_segments; i++)
    {
      signature->n_calls += segments[i].count;
      signature->total += segments[i].total;
    }
}

static guint
count_entries_before (BallastTrial *self, BallastSignatureEntry wanted)
{
  guint low = 0;

  for (guint high = self->signatures->entries->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (ballast_signature_entry_compare (get_entry (self, middle), &wanted) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/**
 * ballast_trial_find_signatures:
 * @self: a trial
 * @context: a context
 * @metric: a metric's index
 * @first: (out): the index of the first signature; the other threads' follow it
 *
 * Returns: their number
 */
guint
ballast_trial_find_signatures (BallastTrial *self, guint context, guint metric, guint *first)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && first != NULL, 0);

  *first = count_entries_before (self, (BallastSignatureEntry){ context, metric, 0 });
  return count_entries_before (self, (BallastSignatureEntry){ context, metric, BALLAST_NONE }) - *first;
}

guint
ballast_trial_find_signature (BallastTrial *self, guint context, guint metric, guint thread)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), BALLAST_NONE);

  BallastSignatureEntry wanted = { context, metric, thread };
  guint index = count_entries_before (self, wanted);

  return index < self->signatures->entries->len &&
                 ballast_signature_entry_compare (get_entry (self, index), &wanted) == 0
             ? index
             : BALLAST_NONE;
}

typedef struct
{
  guint32 context;
  double total;
} Context;

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  double left = ((const Context *) a)->total;
  double right = ((const Context *) b)->total;

  return (left < right) - (left > right);
}

/**
 * ballast_trial_list_timed_contexts:
 * @self: a trial
 * @symbol: a procedure, or %BALLAST_NONE for all
 * @metric: a metric's index
 *
 * Returns: (transfer full) (element-type guint): the contexts that have signatures on a chosen thread, and that the
 *   trial's filter and focus leave; costliest first
 */
GArray *
ballast_trial_list_timed_contexts (BallastTrial *self, guint symbol, guint metric)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (Context));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GArray *contexts = ballast_index_array_new ();

  for (guint scope = 0; scope < self->scopes.length && self->signatures->entries->len > 0; scope++)
    {
      const BallastScope *at = &self->scopes.at[scope];
      Context context = { at->origin, NAN };
      guint first = 0;
      guint n_signatures = symbol == BALLAST_NONE || at->symbol == symbol
                               ? ballast_trial_find_signatures (self, at->origin, metric, &first)
                               : 0;

      for (guint index = first; index < first + n_signatures; index++)
        {
          BallastSignature signature;

          ballast_trial_get_signature (self, index, &signature);
          if (ballast_trial_is_thread_chosen (self, signature.thread))
            context.total = signature.total + (isnan (context.total) ? 0 : context.total);
        }
      if (!isnan (context.total) && g_hash_table_add (seen, GUINT_TO_POINTER (context.context)))
        g_array_append_val (found, context);
    }

  g_array_sort (found, compare_totals);
  for (guint i = 0; i < found->len; i++)
    ballast_index_array_add (contexts, g_array_index (found, Context, i).context);
  return contexts;
}

guint
ballast_trial_get_context_symbol (BallastTrial *self, guint context)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && context < get_unfiltered_scopes (self)->length, BALLAST_NONE);

  return get_unfiltered_scopes (self)->at[context].symbol;
}

/**
 * ballast_trial_dup_context_path:
 * @self: a trial
 * @context: a context
 *
 * Returns: (transfer full): the names of its procedures, the outermost first
 */
GStrv
ballast_trial_dup_context_path (BallastTrial *self, guint context)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && context < get_unfiltered_scopes (self)->length, NULL);

  const BallastScope *scopes = get_unfiltered_scopes (self)->at;
  guint length = 0;

  for (guint scope = context; scopes[scope].parent != BALLAST_NONE; scope = scopes[scope].parent)
    length++;

  GStrv names = g_new0 (char *, length + 1);

  for (guint scope = context; length > 0; scope = scopes[scope].parent)
    names[--length] = g_strdup (ballast_trial_peek_symbol (self, scopes[scope].symbol)->name);
  return names;
}

double
ballast_trial_get_duration (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NAN);

  return self->signatures->duration;
}

double
ballast_trial_get_tolerance (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NAN);

  return self->signatures->tolerance;
}

/**
 * ballast_trial_explain_lack_of_signatures:
 * @self: a trial
 * @metric: a metric's index
 *
 * Returns: (transfer full) (nullable): why the metric has no signatures and how to get some; %NULL if it has
 */
char *
ballast_trial_explain_lack_of_signatures (BallastTrial *self, guint metric)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  guint n_signatures = self->signatures->entries->len;

  for (guint index = 0; index < n_signatures; index++)
    if (get_entry (self, index)->metric == metric)
      return NULL;

  if (n_signatures > 0)
    /* Translators: two metrics' names. */
    return g_strdup_printf (_ ("Nothing was recorded of %1$s over time. Choose a metric that was, such as %2$s."),
                            ballast_metric_get_name (ballast_trial_get_metric (self, metric)),
                            ballast_metric_get_name (ballast_trial_get_metric (self, get_entry (self, 0)->metric)));

  const char *advice = _ ("To see how costs change during a run, link the program to libballast-record, or run it with "
                          "TAU_TRACE=1, or let it take TAU snapshots.");

  return g_strjoin (" ",
                    self->signatures->has_unread_trace
                        ? _ ("This database has an HPCToolkit trace, which Ballast does not read.")
                        : _ ("This profile holds totals, and not when they arose."),
                    advice, NULL);
}
