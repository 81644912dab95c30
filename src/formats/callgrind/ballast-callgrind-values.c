/*
 * Turns one thread's sums into the values of its procedures, roots, pairs and lines.
 *
 * The file counts a call's cost again for each call that it is nested in. Calls between functions that share no cycle
 * never nest. Within a cycle, Valgrind's marks often tell the outermost calls. What nothing tells is NaN.
 */

#include "formats/callgrind/ballast-callgrind-values-private.h"

#include "formats/callgrind/ballast-callgrind-cycles-private.h"

#include <math.h>

#define SEVERAL (BALLAST_NONE - 1)

/* With its cache simulation, Valgrind counts a thread's last few instructions for the open calls, but for no line. */
#define UNPLACED_COST 100
#define UNPLACED_SHARE 0.01

/* Other writers round each cost. */
#define ROUNDING_SHARE 1e-3

/* Functions are numbered within the thread. A "sole" one is BALLAST_NONE, the only one, or SEVERAL. */
typedef struct
{
  guint32 function;
  guint32 sole_caller; /* a root has itself and SEVERAL if it is also called */
  guint32 n_arrivals;
  double arrived; /* of the leading metric */
  double child_calls;
  gboolean is_inner;
  gboolean makes_calls;
  gboolean is_root;
  gboolean is_spent; /* its own cost has gone to its sole caller */
} Node;

typedef struct
{
  guint32 sole_outer_caller;
  guint32 sole_callee_in_cycle;
  guint32 sole_line_in_cycle;
  guint32 sole_entry; /* of the cycle that is named after it */
  gboolean has_inner_calls;
} Function;

typedef struct
{
  BallastCallgrindCode *code;
  const BallastCallgrindTally *tally;
  const BallastCallgrindTraits *traits;
  guint n_metrics;
  double *totals;
  double *uncalled; /* by node and metric: what its calls cost beyond those that the file records */
  Node *nodes;
  Function *functions;
  guint32 *cycles;
  guint32 *pair_of_call;
  BallastCallgrindSums flat; /* these have records as their rows */
  BallastCallgrindSums pairs;
  BallastCallgrindSums roots;
  BallastCallgrindSums lines;
  gboolean is_consistent;
} Thread;

static void
note_sole (guint32 *sole, guint index)
{
  *sole = *sole == BALLAST_NONE || *sole == index ? index : SEVERAL;
}

static double *
ensure_record (BallastCallgrindSums *sums, guint index)
{
  return ballast_callgrind_row (sums, ballast_callgrind_sums_ensure (sums, index, 0))->values;
}

static guint
find_function (Thread *self, guint function_of_run)
{
  return ballast_callgrind_sums_ensure (&self->flat, function_of_run, 0);
}

/* Without @costs, they are unknown. */
static void
add_costs (Thread *self, double *record, BallastQuantity side, const double *costs)
{
  for (guint metric = 0; metric < self->n_metrics; metric++)
    record[ballast_column_of (side, metric)] += costs != NULL ? costs[metric] : NAN;
}

static double *
get_uncalled (Thread *self, guint node)
{
  return self->uncalled + (gsize) node * self->n_metrics;
}

static guint
study_nodes (Thread *self)
{
  guint leading = 0;

  for (guint i = 0; i < self->tally->nodes.rows->len; i++)
    {
      const BallastCallgrindRow *row = ballast_callgrind_row (&self->tally->nodes, i);
      const BallastCallgrindNode *node = ballast_callgrind_node (self->code, row->first);

      self->nodes[i] = (Node){ find_function (self, node->function), BALLAST_NONE, .is_inner = node->is_inner };
      self->functions[self->nodes[i].function].has_inner_calls |= node->is_inner;
      add_costs (self, ballast_callgrind_row (&self->flat, self->nodes[i].function)->values, BALLAST_QUANTITY_EXCLUSIVE,
                 row->values);
      for (guint metric = 0; metric < self->n_metrics; metric++)
        self->totals[metric] += get_uncalled (self, i)[metric] = row->values[metric];
    }
  while (leading + 1 < self->n_metrics && self->totals[leading] == 0)
    leading++;
  return leading;
}

static void
study_calls (Thread *self, guint leading)
{
  /* Only calls of functions with several nodes can share a pair. */
  gboolean has_own_pairs = self->flat.rows->len == self->tally->nodes.rows->len;

  for (guint i = 0; i < self->tally->calls.rows->len; i++)
    {
      const BallastCallgrindRow *call = ballast_callgrind_row (&self->tally->calls, i);
      guint from = call->first;
      guint to = call->second;
      Node *caller = &self->nodes[from];
      Node *callee = &self->nodes[to];

      caller->makes_calls = TRUE;
      caller->child_calls += call->values[self->n_metrics];
      callee->n_arrivals++;
      callee->arrived += call->values[leading];
      note_sole (&callee->sole_caller, caller->function);
      self->pair_of_call[i] = (has_own_pairs ? ballast_callgrind_sums_append : ballast_callgrind_sums_ensure) (
          &self->pairs, caller->function, callee->function);
      for (guint metric = 0; metric < self->n_metrics; metric++)
        {
          get_uncalled (self, from)[metric] += call->values[metric];
          get_uncalled (self, to)[metric] -= call->values[metric];
        }
    }

  for (guint i = 0; i < self->tally->nodes.rows->len; i++)
    {
      Node *node = &self->nodes[i];
      double noise = self->traits->is_from_valgrind ? 0 : node->n_arrivals + ROUNDING_SHARE * node->arrived;

      node->is_root = node->n_arrivals == 0 || get_uncalled (self, i)[leading] > noise;
      if (node->is_root && node->n_arrivals > 0)
        node->sole_caller = SEVERAL;
    }
}

static void
study_cycles (Thread *self)
{
  self->cycles = ballast_callgrind_find_cycles (self->flat.rows->len, &self->pairs);
  for (guint i = 0; i < self->tally->calls.rows->len; i++)
    {
      const BallastCallgrindRow *call = ballast_callgrind_row (&self->tally->calls, i);
      guint caller = self->nodes[call->first].function;
      const Node *callee = &self->nodes[call->second];

      if (self->cycles[caller] == self->cycles[callee->function])
        note_sole (&self->functions[caller].sole_callee_in_cycle, callee->function);
      else
        note_sole (&self->functions[self->cycles[callee->function]].sole_entry, callee->function);
      if (!callee->is_inner)
        note_sole (&self->functions[callee->function].sole_outer_caller, caller);
    }
  for (guint i = 0; i < self->tally->nodes.rows->len; i++)
    if (self->nodes[i].is_root)
      {
        note_sole (&self->functions[self->cycles[self->nodes[i].function]].sole_entry, self->nodes[i].function);
        self->functions[self->nodes[i].function].sole_outer_caller = SEVERAL;
      }
}

/* Whether a call of it without a mark is an outermost one. */
static gboolean
is_marked (Thread *self, guint function)
{
  return self->functions[function].has_inner_calls ||
         (self->traits->has_inner_calls && !self->traits->has_unmarked_recursion);
}

/* The file has a node's own cost and calls only over all its callers. @costs are those of one way into it. */
static void
add_own_part (Thread *self, double *record, guint position, const double *costs)
{
  Node *node = &self->nodes[position];
  const double *own = ballast_callgrind_row (&self->tally->nodes, position)->values;

  if (node->sole_caller != SEVERAL)
    {
      if (node->is_spent)
        return;
      node->is_spent = TRUE;
      add_costs (self, record, BALLAST_QUANTITY_EXCLUSIVE, own);
      record[BALLAST_COLUMN_CHILD_CALLS] += node->child_calls;
      return;
    }

  record[BALLAST_COLUMN_CHILD_CALLS] += node->makes_calls ? NAN : 0;
  for (guint metric = 0; metric < self->n_metrics; metric++)
    if (own[metric] != 0 && costs[metric] != 0)
      record[ballast_column_exclusive (metric)] += node->makes_calls ? NAN : costs[metric];
}

static void
add_root (Thread *self, guint position)
{
  const Node *node = &self->nodes[position];
  double *root = ensure_record (&self->roots, node->function);
  double *flat = ballast_callgrind_row (&self->flat, node->function)->values;
  double *costs = get_uncalled (self, position);

  for (guint metric = 0; metric < self->n_metrics; metric++)
    costs[metric] = MAX (costs[metric], 0);
  add_own_part (self, root, position, costs);
  add_costs (self, root, BALLAST_QUANTITY_INCLUSIVE, costs);
  add_costs (self, flat, BALLAST_QUANTITY_INCLUSIVE, self->traits->has_calls ? costs : NULL);

  /* The recorded calls are only some of its calls. */
  if (flat[BALLAST_COLUMN_CALLS] != 0)
    root[BALLAST_COLUMN_CALLS] = flat[BALLAST_COLUMN_CALLS] = NAN;
}

static void
add_call_in_cycle (Thread *self, const Node *caller, const Node *callee, double *pair, const double *costs)
{
  guint from = caller->function;
  guint to = callee->function;
  double *flat = ballast_callgrind_row (&self->flat, to)->values;

  /* If the cycle is entered only through the callee, all that runs in it is inside an outer call of that. */
  if (from != to && self->functions[self->cycles[to]].sole_entry != to && !callee->is_inner)
    add_costs (self, flat, BALLAST_QUANTITY_INCLUSIVE, is_marked (self, to) ? costs : NULL);

  gboolean is_outermost = (!caller->is_inner && is_marked (self, from)) || (!callee->is_inner && is_marked (self, to));
  gboolean is_nested =
      caller->is_inner && callee->is_inner &&
      (self->functions[from].sole_callee_in_cycle == to || self->functions[to].sole_outer_caller == from);

  if (!is_nested)
    add_costs (self, pair, BALLAST_QUANTITY_INCLUSIVE, is_outermost ? costs : NULL);
}

static void
add_call (Thread *self, guint position)
{
  const BallastCallgrindRow *call = ballast_callgrind_row (&self->tally->calls, position);
  const Node *caller = &self->nodes[call->first];
  const Node *callee = &self->nodes[call->second];
  double *pair = ballast_callgrind_row (&self->pairs, self->pair_of_call[position])->values;
  double *flat = ballast_callgrind_row (&self->flat, callee->function)->values;
  double count = call->values[self->n_metrics];

  pair[BALLAST_COLUMN_CALLS] += count;
  flat[BALLAST_COLUMN_CALLS] += count;
  ballast_callgrind_row (&self->flat, caller->function)->values[BALLAST_COLUMN_CHILD_CALLS] += count;
  add_own_part (self, pair, call->second, call->values);

  if (self->cycles[caller->function] == self->cycles[callee->function])
    {
      add_call_in_cycle (self, caller, callee, pair, call->values);
      return;
    }
  add_costs (self, pair, BALLAST_QUANTITY_INCLUSIVE, call->values);
  add_costs (self, flat, BALLAST_QUANTITY_INCLUSIVE, call->values);
}

/* A line holds its calls. If they lead back to it, its inner runs are within its outer ones, or may be. */
static void
add_lines (Thread *self)
{
  const BallastCallgrindSums *parts = &self->tally->lines;
  g_auto (BallastPairTable) in_cycle = { 0 };

  for (guint i = 0; i < parts->rows->len; i++)
    {
      guint line = ballast_callgrind_row (parts, i)->first / 2;
      guint callee = ballast_callgrind_row (parts, i)->second;
      guint owner = find_function (self, ballast_callgrind_line (self->code, line)->function);

      if (callee != BALLAST_NONE && self->cycles[find_function (self, callee)] == self->cycles[owner])
        {
          note_sole (&self->functions[owner].sole_line_in_cycle, line);
          ballast_pair_table_insert (&in_cycle, line, 0, TRUE);
        }
    }

  for (guint i = 0; i < parts->rows->len; i++)
    {
      const BallastCallgrindRow *part = ballast_callgrind_row (parts, i);
      guint line = part->first / 2;
      gboolean is_inner = part->first % 2 != 0;
      guint owner = find_function (self, ballast_callgrind_line (self->code, line)->function);
      double *record = ensure_record (&self->lines, line);

      if (part->second == BALLAST_NONE)
        add_costs (self, record, BALLAST_QUANTITY_EXCLUSIVE, part->values);
      record[BALLAST_COLUMN_CALLS] = self->traits->has_calls ? NAN : 0;
      record[BALLAST_COLUMN_CHILD_CALLS] += part->values[self->n_metrics];

      if (ballast_pair_table_lookup (&in_cycle, line, 0) == BALLAST_NONE)
        add_costs (self, record, BALLAST_QUANTITY_INCLUSIVE, self->traits->has_calls ? part->values : NULL);
      else if (!is_inner)
        add_costs (self, record, BALLAST_QUANTITY_INCLUSIVE, is_marked (self, owner) ? part->values : NULL);
      else if (self->functions[owner].sole_line_in_cycle != line)
        add_costs (self, record, BALLAST_QUANTITY_INCLUSIVE, NULL);
    }
}

static void
store (Thread *self, guint32 *slot, double *record)
{
  BallastTrialBuilder *builder = self->code->pairs.builder;
  gboolean has_values = FALSE;

  for (guint column = 0; column < self->flat.width; column++)
    {
      has_values |= fabs (record[column]) > 0;
      if (column < BALLAST_COLUMN_FIRST_METRIC)
        continue;

      double total = self->totals[ballast_column_get_metric (column)];
      gboolean is_impossible = record[column] - total > MAX (UNPLACED_COST, UNPLACED_SHARE * total);

      /* Valgrind also leaves the time of a last system call on no line, so only the first metric is evidence. */
      self->is_consistent &= !is_impossible || ballast_column_get_metric (column) > 0;
      if (record[column] > total)
        record[column] = is_impossible ? NAN : total;
    }
  if (!has_values)
    return;
  if (*slot == BALLAST_NONE)
    *slot = ballast_trial_builder_add_slot (builder);
  ballast_trial_builder_add_values (builder, *slot, record);
}

static void
store_all (Thread *self)
{
  BallastCallgrindCode *code = self->code;
  g_autofree double *total = g_new0 (double, self->flat.width);

  add_costs (self, total, BALLAST_QUANTITY_EXCLUSIVE, self->totals);
  add_costs (self, total, BALLAST_QUANTITY_INCLUSIVE, self->totals);
  store (self, &code->total_slot, total);

  for (guint i = 0; i < self->flat.rows->len; i++)
    {
      BallastCallgrindRow *row = ballast_callgrind_row (&self->flat, i);

      store (self, &ballast_callgrind_function (code, row->first)->slot, row->values);
    }
  for (guint i = 0; i < self->roots.rows->len; i++)
    {
      BallastCallgrindRow *row = ballast_callgrind_row (&self->roots, i);
      guint function = ballast_callgrind_row (&self->flat, row->first)->first;

      store (self, &ballast_callgrind_function (code, function)->root_slot, row->values);
    }
  for (guint i = 0; i < self->pairs.rows->len; i++)
    {
      BallastCallgrindRow *row = ballast_callgrind_row (&self->pairs, i);
      guint caller = ballast_callgrind_row (&self->flat, row->first)->first;
      guint callee = ballast_callgrind_row (&self->flat, row->second)->first;

      store (self, ballast_callgrind_code_ensure_pair_slot (code, caller, callee), row->values);
    }
  for (guint i = 0; i < self->lines.rows->len; i++)
    {
      BallastCallgrindRow *row = ballast_callgrind_row (&self->lines, i);
      BallastCallgrindLine *line = ballast_callgrind_line (code, row->first);

      if (line->file != 0 && line->number > 0)
        store (self, &line->slot, row->values);
    }
}

static void
thread_clear (Thread *self)
{
  g_free (self->totals);
  g_free (self->uncalled);
  g_free (self->nodes);
  g_free (self->functions);
  g_free (self->cycles);
  g_free (self->pair_of_call);
  ballast_callgrind_sums_clear (&self->flat);
  ballast_callgrind_sums_clear (&self->pairs);
  ballast_callgrind_sums_clear (&self->roots);
  ballast_callgrind_sums_clear (&self->lines);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Thread, thread_clear)

gboolean
ballast_callgrind_add_values (BallastCallgrindCode *code, const BallastCallgrindTally *tally,
                              const BallastCallgrindTraits *traits)
{
  guint n_metrics = tally->nodes.width - 1;
  guint width = ballast_column_count (n_metrics);
  gsize n_nodes = tally->nodes.rows->len;
  g_auto (Thread) self = {
    code,
    tally,
    traits,
    n_metrics,
    .totals = g_new0 (double, n_metrics),
    .uncalled = g_new0 (double, (n_nodes * n_metrics)),
    .nodes = g_new0 (Node, n_nodes),
    .functions = g_new (Function, n_nodes),
    .pair_of_call = g_new (guint32, tally->calls.rows->len),
    .flat = ballast_callgrind_sums_new (width),
    .pairs = ballast_callgrind_sums_new (width),
    .roots = ballast_callgrind_sums_new (width),
    .lines = ballast_callgrind_sums_new (width),
    .is_consistent = TRUE,
  };

  for (gsize i = 0; i < n_nodes; i++)
    self.functions[i] = (Function){ BALLAST_NONE, BALLAST_NONE, BALLAST_NONE, BALLAST_NONE };
  study_calls (&self, study_nodes (&self));
  study_cycles (&self);

  for (guint i = 0; i < tally->calls.rows->len; i++)
    add_call (&self, i);
  for (guint i = 0; i < n_nodes; i++)
    if (self.nodes[i].is_root)
      add_root (&self, i);
  add_lines (&self);
  store_all (&self);

  code->has_calls |= traits->has_calls;
  return self.is_consistent;
}
