/* The order of the calls here is the stored format. Reading checks every index that the rest of Ballast relies on. */

#include "library/ballast-stored-structure-private.h"

#include "formats/hpctoolkit/ballast-hpc-formulas-private.h"
#include "library/ballast-stored-signatures-private.h"
#include "model/ballast-arrays-private.h"
#include "model/ballast-metric-private.h"
#include "model/ballast-trial-private.h"

#define KIND_BITS 3
#define CALL_LINE_BITS 28
#define MAX_DECIMALS 400

static const BallastPartKind summaries_kind = { "summaries", TRUE };

static gboolean
unpack_flag (BallastUnpacker *unpacker)
{
  return ballast_unpack_below (unpacker, 2) != 0;
}

static void
pack_header (BallastTrial *trial, BallastPacker *packer)
{
  ballast_pack_text (packer, trial->format);
  ballast_pack_number (packer, trial->has_calls != 0);
  ballast_pack_number (packer, trial->has_phases != 0);
  ballast_pack_number (packer, trial->lacks_threads != 0);
  ballast_pack_number (packer, trial->path_depth);
  ballast_pack_number (packer, trial->n_threads);
  ballast_pack_number (packer, trial->n_stored_slots);
  ballast_pack_number (packer, trial->total_slot);
}

static void
unpack_header (BallastTrial *trial, BallastUnpacker *unpacker)
{
  trial->format = g_intern_string (ballast_unpack_text (unpacker));
  trial->has_calls = unpack_flag (unpacker);
  trial->has_phases = unpack_flag (unpacker);
  trial->lacks_threads = unpack_flag (unpacker);
  trial->path_depth = ballast_unpack_number (unpacker);
  trial->n_threads = ballast_unpack_below (unpacker, G_MAXINT32 + 1U);
  trial->n_stored_slots = ballast_unpack_below (unpacker, G_MAXINT32);
  trial->total_slot = ballast_unpack_number (unpacker);
  ballast_unpacker_require (unpacker, trial->total_slot == BALLAST_NONE || trial->total_slot < trial->n_stored_slots);
}

static void
pack_metrics (BallastTrial *trial, BallastPacker *packer)
{
  ballast_pack_number (packer, trial->stored_metrics->len);
  ballast_pack_number (packer, trial->metrics->len);
  for (guint i = 0; i < trial->stored_metrics->len; i++)
    {
      const BallastMetric *metric = trial->stored_metrics->pdata[i];

      ballast_pack_text (packer, metric->name);
      ballast_pack_text (packer, metric->unit);
      ballast_pack_number (packer, metric->combine);
      ballast_pack_text (packer, metric->description);
      ballast_pack_text (packer, metric->formula_text);
      ballast_pack_number (packer, metric->flags);
      ballast_pack_double (packer, metric->seconds_per_unit);
      ballast_pack_number (packer, metric->decimals + 1);
      for (guint side = 0; side < G_N_ELEMENTS (metric->ids); side++)
        {
          ballast_pack_number (packer, metric->ids[side]);
          ballast_pack_number (packer, metric->formulas[side] != NULL);
          if (metric->formulas[side] != NULL)
            ballast_formula_pack (metric->formulas[side], ballast_hpc_get_dialect (), packer);
        }
    }
}

static BallastFormula *
unpack_formula (BallastUnpacker *unpacker, guint n_columns)
{
  BallastFormula *formula = ballast_formula_unpack (ballast_hpc_get_dialect (), unpacker);
  guint n_operands = 0;
  const guint32 *operands = ballast_formula_get_operands (formula, &n_operands);

  for (guint i = 0; i < n_operands; i++)
    {
      guint statistic = ballast_operand_get_statistic (operands[i]);

      ballast_unpacker_require (unpacker, ballast_operand_get_column (operands[i]) < n_columns &&
                                              (statistic == BALLAST_NONE || statistic < BALLAST_STATISTIC_THREAD));
    }
  return formula;
}

static void
unpack_metrics (BallastTrial *trial, BallastUnpacker *unpacker)
{
  guint n_stored = ballast_unpack_count (unpacker, 12 * sizeof (guint32));
  guint n_listed = ballast_unpack_below (unpacker, n_stored + 1);

  ballast_unpacker_require (unpacker, n_listed > 0);
  for (guint i = 0; i < n_stored; i++)
    {
      const char *name = ballast_unpack_text (unpacker);
      const char *unit = ballast_unpack_text (unpacker);
      BallastMetric *metric =
          ballast_metric_new (name, unit, ballast_unpack_below (unpacker, BALLAST_COMBINE_FORMULA + 1));

      metric->description = g_strdup (ballast_unpack_nullable_text (unpacker));
      metric->formula_text = g_strdup (ballast_unpack_nullable_text (unpacker));
      metric->flags = ballast_unpack_below (unpacker, BALLAST_METRIC_DERIVED);
      metric->seconds_per_unit = ballast_unpack_double (unpacker);
      metric->decimals = (int) ballast_unpack_below (unpacker, MAX_DECIMALS) - 1;
      for (guint side = 0; side < G_N_ELEMENTS (metric->ids); side++)
        {
          metric->ids[side] = ballast_unpack_number (unpacker);
          if (unpack_flag (unpacker))
            metric->formulas[side] = unpack_formula (unpacker, ballast_column_count (n_stored));
        }

      g_ptr_array_add (trial->stored_metrics, metric);
      if (i < n_listed)
        g_ptr_array_add (trial->metrics, g_object_ref (metric));
    }
}

static const gsize thread_members[] = {
  offsetof (BallastThread, rank), offsetof (BallastThread, context), offsetof (BallastThread, number),
  offsetof (BallastThread, kind), offsetof (BallastThread, handle),  offsetof (BallastThread, arrival),
};

G_STATIC_ASSERT (sizeof (BallastThread) == G_N_ELEMENTS (thread_members) * sizeof (guint32));

static BallastField
get_thread_field (guint member)
{
  return (BallastField){ sizeof (BallastThread), thread_members[member], sizeof (guint32) };
}

static void
pack_threads (BallastTrial *trial, BallastPacker *packer)
{
  ballast_pack_number (packer, trial->ranks_differ != 0);
  ballast_pack_number (packer, trial->contexts_differ != 0);
  ballast_pack_number (packer, trial->numbers_differ != 0);
  ballast_pack_number (packer, trial->threads->len);
  for (guint member = 0; member < G_N_ELEMENTS (thread_members); member++)
    ballast_pack_field (packer, trial->threads->data, trial->threads->len, get_thread_field (member));
}

static void
unpack_threads (BallastTrial *trial, BallastUnpacker *unpacker)
{
  trial->ranks_differ = unpack_flag (unpacker);
  trial->contexts_differ = unpack_flag (unpacker);
  trial->numbers_differ = unpack_flag (unpacker);

  GArray *threads = g_array_set_size (trial->threads, ballast_unpack_count (unpacker, sizeof (BallastThread)));

  ballast_unpacker_require (unpacker, threads->len == 0 || threads->len == trial->n_threads);
  for (guint member = 0; member < G_N_ELEMENTS (thread_members); member++)
    ballast_unpack_field (unpacker, threads->data, threads->len, get_thread_field (member));
  for (guint i = 0; i < threads->len; i++)
    {
      const BallastThread *thread = &g_array_index (threads, BallastThread, i);

      ballast_unpacker_require (unpacker, (guint) thread->kind <= BALLAST_THREAD_GPU && thread->arrival < threads->len);
    }
}

static void
pack_symbols (BallastTrial *trial, BallastPacker *packer)
{
  ballast_pack_number (packer, trial->symbols->len);
  for (guint i = 0; i < trial->symbols->len; i++)
    {
      const BallastSymbol *symbol = ballast_trial_peek_symbol (trial, i);

      ballast_pack_text (packer, symbol->full_name);
      ballast_pack_text (packer, symbol->name);
      ballast_pack_text (packer, symbol->file);
      ballast_pack_text (packer, symbol->module);
      ballast_pack_text (packer, symbol->groups);
      ballast_pack_number (packer, symbol->line);
      ballast_pack_number (packer, symbol->last_line);
      ballast_pack_number (packer, symbol->flags);
    }
}

static void
unpack_symbols (BallastTrial *trial, BallastUnpacker *unpacker)
{
  g_array_set_size (trial->symbols, ballast_unpack_count (unpacker, 8 * sizeof (guint32)));
  for (guint i = 0; i < trial->symbols->len; i++)
    {
      BallastSymbol *symbol = &g_array_index (trial->symbols, BallastSymbol, i);

      symbol->full_name = ballast_unpack_text (unpacker);
      symbol->name = ballast_unpack_text (unpacker);
      symbol->file = ballast_unpack_nullable_text (unpacker);
      symbol->module = ballast_unpack_nullable_text (unpacker);
      symbol->groups = ballast_unpack_nullable_text (unpacker);
      symbol->line = ballast_unpack_number (unpacker);
      symbol->last_line = ballast_unpack_number (unpacker);
      symbol->flags = ballast_unpack_number (unpacker);
    }
}

/* In pre-order, the sizes of the subtrees are the whole shape. */
static void
pack_scopes (BallastTrial *trial, BallastPacker *packer)
{
  const BallastScopes *scopes = &trial->scopes;
  g_autofree guint32 *numbers = g_new (guint32, scopes->length);

  ballast_pack_number (packer, scopes->length);
  ballast_pack_field (packer, scopes->at, scopes->length, BALLAST_FIELD (BallastScope, symbol));
  ballast_pack_field (packer, scopes->at, scopes->length, BALLAST_FIELD (BallastScope, slot));
  for (guint i = 0; i < scopes->length; i++)
    numbers[i] = scopes->at[i].end - i;
  ballast_pack_field (packer, numbers, scopes->length, BALLAST_WHOLE (guint32));
  for (guint i = 0; i < scopes->length; i++)
    numbers[i] = ((guint32) scopes->at[i].is_undivided << CALL_LINE_BITS | scopes->at[i].call_line) << KIND_BITS |
                 scopes->at[i].kind;
  ballast_pack_field (packer, numbers, scopes->length, BALLAST_WHOLE (guint32));

  ballast_pack_number (packer, scopes->links->len);
  for (guint i = 0; i < scopes->links->len; i++)
    {
      const BallastLink *link = &g_array_index (scopes->links, BallastLink, i);

      ballast_pack_number (packer, link->scope);
      ballast_pack_number (packer, link->tail);
      ballast_pack_number (packer, link->caller);
    }
}

/* Each scope comes with its size in `end`, and its bit fields in `origin`. Returns whether they form three trees. */
static gboolean
connect_scopes (BallastTrial *trial)
{
  BallastScopes *scopes = &trial->scopes;
  guint parent = BALLAST_NONE;
  guint n_roots = 0;

  for (guint i = 0; i < scopes->length; i++)
    {
      BallastScope *scope = &scopes->at[i];
      guint32 bits = scope->origin;

      while (parent != BALLAST_NONE && scopes->at[parent].end == i)
        parent = scopes->at[parent].parent;

      gboolean is_root = parent == BALLAST_NONE;
      guint room = (is_root ? scopes->length : scopes->at[parent].end) - i;

      scope->kind = bits & ((1U << KIND_BITS) - 1);
      scope->call_line = bits >> KIND_BITS & ((1U << CALL_LINE_BITS) - 1);
      scope->is_undivided = bits >> (KIND_BITS + CALL_LINE_BITS);
      if (scope->end == 0 || scope->end > room || scope->kind > BALLAST_KIND_MODULE ||
          (scope->slot != BALLAST_NONE && scope->slot >= trial->n_stored_slots))
        return FALSE;
      if (is_root ? n_roots == BALLAST_N_ACCOUNTS || scope->symbol != BALLAST_NONE || bits != BALLAST_KIND_MODULE
                  : scope->symbol >= trial->symbols->len)
        return FALSE;

      if (is_root)
        scopes->roots[n_roots++] = i;
      scope->end += i;
      scope->origin = i;
      scope->parent = parent;
      parent = i;
    }
  return n_roots == BALLAST_N_ACCOUNTS;
}

static gboolean
is_below_root (const BallastScopes *scopes, guint scope)
{
  return scope < scopes->length && scopes->at[scope].parent != BALLAST_NONE;
}

static void
unpack_scopes (BallastTrial *trial, BallastUnpacker *unpacker)
{
  BallastScopes *scopes = &trial->scopes;

  scopes->length = scopes->capacity = ballast_unpack_count (unpacker, 4 * sizeof (guint32));
  scopes->at = g_renew (BallastScope, scopes->at, scopes->length);
  ballast_unpack_field (unpacker, scopes->at, scopes->length, BALLAST_FIELD (BallastScope, symbol));
  ballast_unpack_field (unpacker, scopes->at, scopes->length, BALLAST_FIELD (BallastScope, slot));
  ballast_unpack_field (unpacker, scopes->at, scopes->length, BALLAST_FIELD (BallastScope, end));
  ballast_unpack_field (unpacker, scopes->at, scopes->length, BALLAST_FIELD (BallastScope, origin));
  if (!ballast_unpacker_require (unpacker, connect_scopes (trial)))
    return;

  for (guint n_links = ballast_unpack_count (unpacker, sizeof (BallastLink)), previous = 0; n_links > 0; n_links--)
    {
      guint scope = ballast_unpack_number (unpacker);
      guint tail = ballast_unpack_number (unpacker);
      guint caller = ballast_unpack_number (unpacker);

      ballast_unpacker_require (
          unpacker, scope >= previous && is_below_root (scopes, scope) && is_below_root (scopes, tail) &&
                        tail > scopes->roots[BALLAST_ACCOUNT_TAILS] &&
                        (caller == BALLAST_NONE ||
                         (is_below_root (scopes, caller) && ballast_scopes_contains (scopes, caller, scope))));
      ballast_scopes_link (scopes, scope, tail, caller);
      previous = scope;
    }
}

static void
pack_timers (BallastTrial *trial, BallastPacker *packer)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  ballast_pack_number (packer, trial->timers->len);
  for (guint i = 0; i < trial->timers->len; i++)
    {
      const BallastTimer *timer = &g_array_index (trial->timers, BallastTimer, i);
      const char *name = ballast_timer_spell (timer, scratch);

      ballast_pack_text (packer, name == scratch->str ? ballast_packer_keep (packer, name) : name);
      ballast_pack_text (packer, timer->groups);
      ballast_pack_number (packer, timer->slot);
    }
}

static void
unpack_timers (BallastTrial *trial, BallastUnpacker *unpacker)
{
  g_array_set_size (trial->timers, ballast_unpack_count (unpacker, 3 * sizeof (guint32)));
  for (guint i = 0; i < trial->timers->len; i++)
    {
      BallastTimer *timer = &g_array_index (trial->timers, BallastTimer, i);

      *timer = (BallastTimer){ ballast_unpack_text (unpacker) };
      timer->groups = ballast_unpack_text (unpacker);
      timer->slot = ballast_unpack_below (unpacker, trial->n_stored_slots);
    }
}

static void
pack_metadata (BallastTrial *trial, BallastPacker *packer)
{
  ballast_metadata_pack (trial->metadata, packer);
}

static void
unpack_metadata (BallastTrial *trial, BallastUnpacker *unpacker)
{
  ballast_metadata_unpack (trial->metadata, unpacker);
}

static void
pack_events (BallastTrial *trial, BallastPacker *packer)
{
  ballast_events_pack (trial->events, packer);
}

static void
unpack_events (BallastTrial *trial, BallastUnpacker *unpacker)
{
  ballast_events_unpack (trial->events, unpacker, trial->threads->len);
}

static void
pack_notices (BallastTrial *trial, BallastPacker *packer)
{
  ballast_pack_number (packer, trial->notices->len);
  for (guint i = 0; i < trial->notices->len; i++)
    ballast_pack_text (packer, trial->notices->pdata[i]);
}

static void
unpack_notices (BallastTrial *trial, BallastUnpacker *unpacker)
{
  for (guint n_left = ballast_unpack_count (unpacker, sizeof (guint32)); n_left > 0; n_left--)
    g_ptr_array_add (trial->notices, g_strdup (ballast_unpack_text (unpacker)));
}

/* Each is checked against those before it. */
static const struct
{
  BallastPartKind kind;
  void (*pack) (BallastTrial *trial, BallastPacker *packer);
  void (*unpack) (BallastTrial *trial, BallastUnpacker *unpacker);
} parts[] = {
  { { "header", TRUE }, pack_header, unpack_header },       { { "metrics", TRUE }, pack_metrics, unpack_metrics },
  { { "threads", TRUE }, pack_threads, unpack_threads },    { { "symbols", TRUE }, pack_symbols, unpack_symbols },
  { { "scopes", TRUE }, pack_scopes, unpack_scopes },       { { "timers", TRUE }, pack_timers, unpack_timers },
  { { "metadata", TRUE }, pack_metadata, unpack_metadata }, { { "events", TRUE }, pack_events, unpack_events },
  { { "notices", FALSE }, pack_notices, unpack_notices },
};

void
ballast_stored_structure_write (BallastTrial *trial, BallastPartWriter *writer)
{
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      BallastPacker *packer = ballast_packer_new ();

      parts[i].pack (trial, packer);
      ballast_part_writer_take (writer, &parts[i].kind, 0, packer);
    }

  for (guint column = 0; column < ballast_column_count (trial->stored_metrics->len); column++)
    {
      BallastPacker *packer = ballast_packer_new ();

      ballast_summaries_pack (trial->summaries, column, packer);
      ballast_part_writer_take (writer, &summaries_kind, column, packer);
    }
  ballast_stored_signatures_write (trial, writer);
}

BallastTrial *
ballast_stored_structure_read (const BallastPartReader *reader)
{
  g_autoptr (BallastTrial) trial = g_object_new (BALLAST_TYPE_TRIAL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      BallastUnpacker *unpacker = ballast_part_reader_begin (reader, &parts[i].kind, 0, trial->text);

      parts[i].unpack (trial, unpacker);
      if (!ballast_part_reader_end (reader, &parts[i].kind, unpacker))
        return NULL;
    }

  guint n_columns = ballast_column_count (trial->stored_metrics->len);

  trial->summaries = ballast_summaries_new (n_columns);
  for (guint column = 0; column < n_columns; column++)
    {
      BallastUnpacker *unpacker = ballast_part_reader_begin (reader, &summaries_kind, column, NULL);

      ballast_summaries_unpack (trial->summaries, column, unpacker, trial->threads->len);
      if (!ballast_part_reader_end (reader, &summaries_kind, unpacker))
        return NULL;
    }
  return ballast_stored_signatures_read (trial, reader) ? g_steal_pointer (&trial) : NULL;
}
