/*
 * Makes TAU's timers from a trial's scopes: a flat timer for each procedure, and one for each call path. Loops and
 * lines get none; their cost is part of their frame's.
 */

#include "formats/pack/ballast-pack-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Every path spells out all its frames, so their names grow with the square of the depth. */
#define MAX_TOTAL_NAME_SIZE (G_GUINT64_CONSTANT (1) << 31)
#define LEAST_PATH_SIZE 4096

/* What a path must leave free for the stand-in of deeper calls, and for one shortened name. */
#define RESERVED_SIZE 1024

#define TOTAL_TOLERANCE 1e-3

typedef enum
{
  PATHS_COMPLETE,
  PATHS_PAIRS, /* a caller or phase, and its callee */
  PATHS_NONE,
} Paths;

typedef struct
{
  guint32 timer;
  BallastPart part;
} Share;

/* Beside each timer. */
typedef struct
{
  guint32 flat; /* the timer of its last frame alone */
  guint32 size; /* of its whole name */
  guint32 outermost_end;
  guint32 is_overlay : 1;
  guint32 is_in_table : 1;
  guint32 is_in_path : 1;
  guint32 is_deep : 1; /* the stand-in for deeper calls, or one of those */
} Node;

typedef struct
{
  BallastPack *pack;
  BallastTrial *trial;
  BallastTrial *unfiltered;
  const BallastScopes *scopes;
  Paths paths;
  gboolean has_table;

  BallastPackNames *names;
  GArray *nodes;
  GArray *shares;
  GHashTable *flat_of_symbol;
  GHashTable *timer_of_step;
  guint32 *flat_of_scope; /* BALLAST_NONE if it is no frame */
  guint deeper;           /* the flat timer of the stand-in, once it is needed */
  gsize max_size;
} Plan;

static Node *
get_node (Plan *self, guint timer)
{
  return &g_array_index (self->nodes, Node, timer);
}

static BallastSymbolFlags
get_flags (Plan *self, guint scope)
{
  guint symbol = self->scopes->at[scope].symbol;

  return symbol != BALLAST_NONE ? ballast_trial_peek_symbol (self->trial, symbol)->flags : 0;
}

static gboolean
is_in_account (Plan *self, guint scope, BallastAccount account)
{
  return ballast_scopes_contains (self->scopes, self->scopes->roots[account], scope);
}

/* Whether a filter made the scope to hold the place of a hidden frame, or of hidden cost. */
static gboolean
is_placeholder_of_filter (Plan *self, guint scope)
{
  return (get_flags (self, scope) & BALLAST_SYMBOL_PLACEHOLDER) &&
         self->scopes->at[scope].symbol >= self->unfiltered->symbols->len;
}

/* Hidden frames share one symbol, but each must lead to its own callees. */
static guint
identify (Plan *self, guint scope)
{
  const BallastScope *at = &self->scopes->at[scope];

  return is_placeholder_of_filter (self, scope) && at->origin != BALLAST_NONE
             ? self->trial->symbols->len + self->unfiltered->scopes.at[at->origin].symbol
             : at->symbol;
}

/* From pairs, a reader takes a root to be what its callers leave of a procedure. That fails under recursion. */
static gboolean
has_doubtful_root (Plan *self)
{
  const BallastScopes *unfiltered = &self->unfiltered->scopes;
  guint tree = self->scopes->roots[BALLAST_ACCOUNT_TREE];
  g_autoptr (GHashTable) new_roots = g_hash_table_new (NULL, NULL);
  guint n_roots = 0;

  for (guint root = tree + 1; root < self->scopes->at[tree].end; root = self->scopes->at[root].end, n_roots++)
    {
      guint origin = self->scopes->at[root].origin;

      if (origin != BALLAST_NONE && (is_placeholder_of_filter (self, root) ||
                                     unfiltered->at[origin].parent != unfiltered->roots[BALLAST_ACCOUNT_TREE]))
        g_hash_table_add (new_roots, GUINT_TO_POINTER (identify (self, root)));
    }

  for (guint scope = tree + 1; scope < self->scopes->length && n_roots > 1; scope++)
    if (self->scopes->at[scope].slot != BALLAST_NONE && self->scopes->at[scope].parent != tree &&
        g_hash_table_contains (new_roots, GUINT_TO_POINTER (identify (self, scope))))
      return TRUE;
  return FALSE;
}

/*
 * Pairs can say what is known only over all callers. They cannot say that a value is undivided, hold the cost that was
 * hidden inside hidden frames, or be had from longer paths, which may count a recursive pair twice.
 */
static Paths
choose_paths (Plan *self)
{
  gboolean has_tails = FALSE;
  gboolean fits_pairs = self->trial->path_depth <= 2;

  for (guint scope = 0; scope < self->scopes->length; scope++)
    {
      const BallastScope *at = &self->scopes->at[scope];

      if (at->slot == BALLAST_NONE || (get_flags (self, scope) & BALLAST_SYMBOL_OVERLAY))
        continue;
      has_tails |= is_in_account (self, scope, BALLAST_ACCOUNT_TAILS);
      fits_pairs &= !at->is_undivided && !(at->origin == BALLAST_NONE && is_placeholder_of_filter (self, at->parent));
    }
  if (!has_tails && !self->trial->has_phases)
    return PATHS_COMPLETE;
  return fits_pairs && !has_doubtful_root (self) ? PATHS_PAIRS : PATHS_NONE;
}

static guint
add_timer (Plan *self, const BallastPackTimer *timer, const Node *node)
{
  g_array_append_vals (self->pack->timers, timer, 1);
  g_array_append_vals (self->nodes, node, 1);
  return self->nodes->len - 1;
}

static guint
add_flat_timer (Plan *self, const BallastSymbol *symbol)
{
  BallastPackTimer timer = ballast_pack_names_add (self->names, symbol);

  return add_timer (self, &timer,
                    &(Node){ self->nodes->len, MIN (ballast_pack_measure (timer.name), BALLAST_PPK_MAX_TEXT + 1),
                             .is_overlay = (symbol->flags & BALLAST_SYMBOL_OVERLAY) != 0 });
}

static guint
ensure_flat_timer (Plan *self, guint scope)
{
  const BallastScope *at = &self->scopes->at[scope];
  BallastSymbol symbol = *ballast_trial_peek_symbol (self->trial, at->symbol);
  guint key = identify (self, scope);

  if (key != at->symbol && self->trial->has_phases)
    symbol.flags |= BALLAST_SYMBOL_PHASE;

  guint flat = ballast_index_table_lookup (self->flat_of_symbol, GUINT_TO_POINTER (key));

  if (flat == BALLAST_NONE)
    {
      flat = add_flat_timer (self, &symbol);
      ballast_index_table_insert (self->flat_of_symbol, GUINT_TO_POINTER (key), flat);
    }
  return flat;
}

/* Below a procedure of the table, only samples have timers. */
static gboolean
has_timer (Plan *self, guint scope)
{
  const BallastScope *at = &self->scopes->at[scope];

  if (!ballast_kind_is_frame (at->kind))
    return FALSE;
  if (at->parent == self->scopes->roots[BALLAST_ACCOUNT_PROCEDURES])
    return at->slot != BALLAST_NONE;
  if (is_in_account (self, scope, BALLAST_ACCOUNT_PROCEDURES))
    return (get_flags (self, scope) & BALLAST_SYMBOL_OVERLAY) != 0;
  return self->paths != PATHS_NONE || !self->has_table;
}

static void
name_frames (Plan *self, gboolean shortens)
{
  g_clear_pointer (&self->names, ballast_pack_names_free);
  self->names = ballast_pack_names_new (self->pack, shortens);
  g_hash_table_remove_all (self->flat_of_symbol);
  g_array_set_size (self->pack->timers, 0);
  g_array_set_size (self->nodes, 0);

  for (guint scope = 0; scope < self->scopes->length; scope++)
    self->flat_of_scope[scope] = has_timer (self, scope) ? ensure_flat_timer (self, scope) : BALLAST_NONE;
}

/*
 * Returns the size of the longest path, and adds up the names that a @limit leaves. Below each place where it cuts,
 * every procedure gets one name of about that size.
 */
static guint64
measure_paths (Plan *self, gsize limit, guint64 *total)
{
  g_autofree guint64 *sizes = g_new0 (guint64, self->scopes->length);
  g_autofree guint32 *last_cut_end = g_new0 (guint32, self->nodes->len + 1);
  guint64 longest = 0;
  guint cut_end = 0;

  *total = 0;
  for (guint scope = 0; scope < self->scopes->length; scope++)
    {
      guint parent = self->scopes->at[scope].parent;

      sizes[scope] = parent != BALLAST_NONE ? sizes[parent] : 0;
      if (self->flat_of_scope[scope] == BALLAST_NONE)
        continue;
      sizes[scope] +=
          (sizes[scope] > 0 ? strlen (BALLAST_PACK_ARROW) : 0) + get_node (self, self->flat_of_scope[scope])->size;
      longest = MAX (longest, sizes[scope]);
      if (sizes[scope] <= limit)
        {
          *total += sizes[scope];
          continue;
        }
      if (scope >= cut_end)
        cut_end = self->scopes->at[scope].end;
      *total += last_cut_end[self->flat_of_scope[scope]] != cut_end ? limit : 0;
      last_cut_end[self->flat_of_scope[scope]] = cut_end;
    }
  return longest;
}

/* Names are shortened before any path is. */
static void
fit_names (Plan *self)
{
  guint64 total = 0;

  self->max_size = BALLAST_PPK_MAX_TEXT;
  for (guint shortens = FALSE; shortens <= TRUE; shortens++)
    {
      name_frames (self, shortens);
      if (measure_paths (self, self->max_size, &total) <= self->max_size && total <= MAX_TOTAL_NAME_SIZE)
        return;
    }

  self->max_size -= RESERVED_SIZE;
  while (total > MAX_TOTAL_NAME_SIZE && self->max_size / 2 >= LEAST_PATH_SIZE)
    measure_paths (self, self->max_size /= 2, &total);
}

static gsize
measure_step (Plan *self, guint parent, guint flat)
{
  return get_node (self, parent)->size + strlen (BALLAST_PACK_ARROW) + get_node (self, flat)->size;
}

static guint
ensure_path (Plan *self, guint parent, guint flat)
{
  guint64 step = (guint64) parent << 32 | flat;
  guint path = ballast_index_table_lookup (self->timer_of_step, &step);

  if (path != BALLAST_NONE)
    return path;

  const Node *above = get_node (self, parent);
  const BallastPackTimer *last = ballast_pack_timer (self->pack, flat);
  g_autofree char *groups = g_strconcat ("TAU_CALLPATH|", last->groups, NULL);

  get_node (self, flat)->is_in_path = get_node (self, above->flat)->is_in_path = TRUE;
  path = add_timer (self,
                    &(BallastPackTimer){ last->name, ballast_pack_keep (self->pack, groups), parent,
                                         .lacks_own_cost = flat == self->deeper },
                    &(Node){ flat, measure_step (self, parent, flat),
                             .is_overlay = above->is_overlay || get_node (self, flat)->is_overlay,
                             .is_deep = above->is_deep || flat == self->deeper });
  ballast_index_table_insert (self->timer_of_step, g_memdup2 (&step, sizeof step), path);
  return path;
}

/* Scopes come in pre-order. */
static void
add_share (Plan *self, guint timer, guint scope)
{
  const BallastScope *at = &self->scopes->at[scope];
  Node *node = get_node (self, timer);
  Share share = { timer, { at->slot, scope < node->outermost_end } };

  if (at->slot == BALLAST_NONE)
    return;
  node->outermost_end = MAX (node->outermost_end, at->end);
  g_array_append_val (self->shares, share);
}

/* Calls too deep for a name of their own stand side by side, a timer for each procedure, below one stand-in. */
static guint
add_stand_in (Plan *self, guint parent, guint scope)
{
  if (self->deeper == BALLAST_NONE)
    {
      self->deeper = add_flat_timer (self, &(BallastSymbol){ "<deeper calls>", "<deeper calls>" });
      ballast_pack_timer (self->pack, self->deeper)->lacks_own_cost = TRUE;
    }

  guint stand_in = ensure_path (self, parent, self->deeper);

  add_share (self, self->deeper, scope);
  add_share (self, stand_in, scope);
  return stand_in;
}

/* The path of a frame whose caller has the timer @above; BALLAST_NONE if it is an overlay for which there is no room.
 */
static guint
place_frame (Plan *self, guint scope, guint above)
{
  guint flat = self->flat_of_scope[scope];
  Node caller = *get_node (self, above);
  gboolean is_overlay = caller.is_overlay || get_node (self, flat)->is_overlay;

  if (self->paths == PATHS_PAIRS && !is_overlay)
    return ensure_path (self, caller.flat, flat);
  if (!caller.is_deep && measure_step (self, above, flat) <= self->max_size)
    return ensure_path (self, above, flat);
  if (is_overlay)
    return BALLAST_NONE;
  return ensure_path (
      self, caller.is_deep ? ballast_pack_timer (self->pack, above)->parent : add_stand_in (self, above, scope), flat);
}

static void
place_frames (Plan *self)
{
  g_autofree guint32 *timer_of_scope = g_new0 (guint32, self->scopes->length);

  for (guint scope = 0; scope < self->scopes->length; scope++)
    {
      const BallastScope *at = &self->scopes->at[scope];
      guint above = at->parent != BALLAST_NONE ? timer_of_scope[at->parent] : BALLAST_NONE;
      guint flat = self->flat_of_scope[scope];

      timer_of_scope[scope] = above;
      if (flat == BALLAST_NONE)
        continue;

      /* The table comes first, and its values win. */
      gboolean is_entry = at->parent == self->scopes->roots[BALLAST_ACCOUNT_PROCEDURES];

      if (is_entry || !get_node (self, flat)->is_in_table)
        add_share (self, flat, scope);
      get_node (self, flat)->is_in_table |= is_entry;

      if (above == BALLAST_NONE || (self->paths == PATHS_NONE && !get_node (self, flat)->is_overlay))
        timer_of_scope[scope] = flat;
      else if ((timer_of_scope[scope] = place_frame (self, scope, above)) != BALLAST_NONE)
        add_share (self, timer_of_scope[scope], scope);
      else
        scope = at->end - 1;
    }
}

/* The table has all the cost. A placeholder gets a flat timer beside it only if paths mention it, and no cost of its
 * own. */
static void
gather_parts (Plan *self)
{
  g_array_sort (self->shares, ballast_compare_indexes);
  for (guint i = 0; i < self->shares->len; i++)
    {
      const Share *share = &g_array_index (self->shares, Share, i);
      const Node *node = get_node (self, share->timer);
      BallastPackTimer *timer = ballast_pack_timer (self->pack, share->timer);
      gboolean is_beside_table = self->has_table && node->flat == share->timer && !node->is_in_table;

      if (is_beside_table && !node->is_in_path)
        continue;
      timer->lacks_own_cost |= is_beside_table;
      if (timer->n_parts++ == 0)
        timer->first_part = self->pack->parts->len;
      g_array_append_val (self->pack->parts, share->part);
    }
}

static double
get_sum (Plan *self, guint timer, BallastQuantity quantity)
{
  BallastParts parts = ballast_pack_get_parts (self->pack, timer);

  return ballast_parts_get_value (&parts, quantity, &(BallastMeasure){ ballast_pack_metric (self->pack, 0)->metric });
}

/* Cut paths can hide that one call ran inside another. The flat value then tells that adding them is wrong. */
static gboolean
mark_nested_pairs (Plan *self)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < self->nodes->len; i++)
    {
      BallastPackTimer *timer = ballast_pack_timer (self->pack, i);

      if (timer->parent != BALLAST_NONE && timer->n_parts > 1)
        timer->hides_nesting = get_sum (self, i, BALLAST_QUANTITY_INCLUSIVE) >
                               get_sum (self, get_node (self, i)->flat, BALLAST_QUANTITY_INCLUSIVE) * (1 + 1e-9);
      has_any |= timer->hides_nesting;
    }
  return has_any;
}

static void
note_values (Plan *self)
{
  BallastMeasure sum = { ballast_pack_metric (self->pack, 0)->metric };
  double total = ballast_trial_get_total (self->trial, &sum);
  gboolean has_unknown = self->paths == PATHS_PAIRS && mark_nested_pairs (self);
  double packed = 0;

  for (guint i = 0; i < self->nodes->len; i++)
    {
      const BallastPackTimer *timer = ballast_pack_timer (self->pack, i);

      if (timer->parent != BALLAST_NONE && timer->n_parts > 0 && self->paths == PATHS_PAIRS)
        has_unknown |=
            isnan (get_sum (self, i, BALLAST_QUANTITY_EXCLUSIVE) + get_sum (self, i, BALLAST_QUANTITY_INCLUSIVE)) != 0;
      if (timer->parent != BALLAST_NONE || timer->n_parts == 0 || timer->lacks_own_cost ||
          get_node (self, i)->is_overlay)
        continue;

      double own = get_sum (self, i, BALLAST_QUANTITY_EXCLUSIVE);

      packed += own;
      has_unknown |= isnan (own) || isnan (get_sum (self, i, BALLAST_QUANTITY_INCLUSIVE));
    }

  for (guint i = 0; i < self->pack->metrics->len; i++)
    has_unknown |= isnan (ballast_trial_get_total (
                       self->trial, &(BallastMeasure){ ballast_pack_metric (self->pack, i)->metric })) != 0;

  if (has_unknown)
    ballast_pack_add_note (self->pack, "%s", _ ("Values that the trial does not hold are written as NaN."));
  if (fabs (packed - total) > TOTAL_TOLERANCE * fabs (total))
    ballast_pack_add_note (
        self->pack,
        _ ("The file’s total is the sum of its procedures’ own costs. That is %.1f%% of the trial’s total."),
        100 * packed / total);
}

static void
note_scopes (Plan *self)
{
  gboolean has_statements = FALSE;
  gboolean has_inlined = FALSE;
  gboolean has_undivided = FALSE;

  for (guint scope = 0; scope < self->scopes->length; scope++)
    {
      const BallastScope *at = &self->scopes->at[scope];

      has_statements |= at->kind == BALLAST_KIND_LOOP || at->kind == BALLAST_KIND_LINE;
      has_inlined |= at->kind == BALLAST_KIND_INLINED;
      has_undivided |= at->is_undivided && at->slot != BALLAST_NONE;
    }

  const struct
  {
    gboolean applies;
    const char *text;
  } notes[] = {
    { has_statements, _ ("Loops, lines and call sites are left out. Their cost stays in their procedures.") },
    { has_inlined, _ ("Inlined calls become ordinary calls.") },
    { !self->trial->has_calls, _ ("The trial does not count calls, so ParaProf shows 0 for them.") },
    { self->paths == PATHS_NONE,
      _ ("The call paths are left out, and only the Flat view is packed: they are cut at a depth, and TAU’s paths "
         "cannot say what is left of them.") },
    { has_undivided, _ ("Procedures that are marked “all callers” keep those values, but lose the mark.") },
    { self->deeper != BALLAST_NONE,
      _ ("Some call paths are too long for the file. What runs below their ends is listed by procedure under "
         "“<deeper calls>”; the Flat view is not affected.") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    if (notes[i].applies)
      ballast_pack_add_note (self->pack, "%s", notes[i].text);
}

/* Without the first key, ParaProf's tree shows each flat timer as a root. */
static void
describe_paths (Plan *self)
{
  GHashTable *metadata = self->pack->own_metadata;
  gboolean is_complete =
      self->paths == PATHS_COMPLETE && ballast_scopes_has_account (self->scopes, BALLAST_ACCOUNT_TREE);
  gboolean has_calls = FALSE;

  for (guint i = 0; i < self->nodes->len; i++)
    has_calls |= get_node (self, i)->flat != i && !get_node (self, i)->is_overlay;

  if (!self->trial->has_phases)
    g_hash_table_insert (metadata, "TAU_CALLPATH", g_strdup (has_calls ? "on" : "off"));
  g_hash_table_insert (metadata, BALLAST_PPK_PATHS_KEY, is_complete ? g_strdup (BALLAST_PPK_PATHS_COMPLETE) : NULL);
}

void
ballast_pack_plan_paths (BallastPack *pack, GCancellable *cancellable)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  g_autoptr (GArray) shares = g_array_new (FALSE, FALSE, sizeof (Share));
  g_autoptr (GHashTable) flat_of_symbol = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) timer_of_step = g_hash_table_new_full (ballast_hash_pair, g_int64_equal, g_free, NULL);
  g_autofree guint32 *flat_of_scope = g_new0 (guint32, pack->trial->scopes.length);
  Plan plan = {
    .pack = pack,
    .trial = pack->trial,
    .unfiltered = ballast_trial_get_original (pack->trial),
    .scopes = &pack->trial->scopes,
    .has_table = ballast_scopes_has_account (&pack->trial->scopes, BALLAST_ACCOUNT_PROCEDURES),
    .nodes = nodes,
    .shares = shares,
    .flat_of_symbol = flat_of_symbol,
    .timer_of_step = timer_of_step,
    .flat_of_scope = flat_of_scope,
    .deeper = BALLAST_NONE,
  };
  static void (*const steps[]) (Plan *) = { fit_names,      place_frames, gather_parts,
                                            describe_paths, note_scopes,  note_values };

  plan.paths = choose_paths (&plan);
  for (guint i = 0; i < G_N_ELEMENTS (steps) && !g_cancellable_is_cancelled (cancellable); i++)
    steps[i](&plan);

  g_autoptr (BallastPackNames) names = plan.names;

  if (names != NULL)
    ballast_pack_names_add_notes (names);
}
