/* From a line of source to a row, and back. */

#include "views/ballast-spot-private.h"

#include "views/ballast-source-place-private.h"
#include "views/ballast-view-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_SUGGESTIONS 4

/* The lines of a symbol in the file. */
typedef struct
{
  guint32 distance; /* from the wanted line */
  guint32 first;
  guint32 last;
  guint32 symbol;
  guint32 scope; /* one of the symbol's; 0 if it is not in the file */
  gboolean calls_on_line;
} Extent;

static guint
find_frame (const BallastScopes *scopes, guint scope)
{
  while (!ballast_kind_is_frame (scopes->at[scope].kind) && scopes->at[scopes->at[scope].parent].symbol != BALLAST_NONE)
    scope = scopes->at[scope].parent;
  return scope;
}

static gboolean
is_code (const BallastScope *scope)
{
  return scope->symbol != BALLAST_NONE && scope->kind <= BALLAST_KIND_LINE;
}

/* Where the profile does not say where a loop or a procedure ends, it reaches as far as the lines and calls in it. */
static GArray *
measure_extents (BallastTrial *trial, GHashTable *files, guint line)
{
  g_autoptr (GArray) all = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Extent)), trial->symbols->len);
  GArray *extents = g_array_new (FALSE, FALSE, sizeof (Extent));
  Extent *of = (Extent *) all->data;

  for (guint symbol = 0; symbol < all->len; symbol++)
    {
      const BallastSymbol *at = ballast_trial_peek_symbol (trial, symbol);

      if (at->file != NULL && g_hash_table_contains (files, at->file))
        of[symbol] = (Extent){ .first = at->line, .last = MAX (at->line, at->last_line), .symbol = symbol };
    }
  for (guint scope = trial->scopes.length; scope-- > 0;)
    {
      const BallastScope *at = &trial->scopes.at[scope];

      if (!is_code (at))
        continue;

      const BallastScope *parent = &trial->scopes.at[at->parent];
      Extent *outer = is_code (parent) && of[parent->symbol].first > 0 ? &of[parent->symbol] : NULL;

      if (of[at->symbol].first > 0)
        of[at->symbol].scope = scope;
      if (outer != NULL)
        outer->calls_on_line |= at->call_line == line;
      if (outer != NULL && ballast_trial_peek_symbol (trial, parent->symbol)->last_line <= outer->first)
        outer->last = MAX (outer->last, ballast_kind_is_frame (at->kind) ? at->call_line : of[at->symbol].last);
    }
  for (guint symbol = 0; symbol < all->len; symbol++)
    if (of[symbol].scope > 0)
      {
        of[symbol].distance = line < of[symbol].first ? of[symbol].first - line : line - MIN (line, of[symbol].last);
        g_array_append_val (extents, of[symbol]);
      }
  return extents;
}

static double
get_cost (BallastTrial *trial, guint scope, const BallastMeasure *measure)
{
  BallastParts parts = { trial, &(BallastPart){ trial->scopes.at[scope].slot }, 1 };

  if (trial->scopes.at[scope].slot == BALLAST_NONE || trial->metrics->len == 0)
    return -INFINITY;
  return fmax (ballast_parts_get_value (&parts, BALLAST_QUANTITY_INCLUSIVE, measure), 0);
}

static gboolean
is_overlay (BallastTrial *trial, const Extent *extent)
{
  return (ballast_trial_peek_symbol (trial, extent->symbol)->flags & BALLAST_SYMBOL_OVERLAY) != 0;
}

/* On the same lines, a line is within a loop and that within a procedure; and a timer stands for its samples. */
static gboolean
is_better (BallastTrial *trial, const Extent *one, const Extent *other)
{
  BallastMeasure measure = { trial->metrics->len > 0 ? ballast_trial_get_default_metric (trial) : 0 };
  const BallastScope *scopes = trial->scopes.at;

  if (one->last - one->first != other->last - other->first)
    return one->last - one->first < other->last - other->first;
  if (scopes[one->scope].kind != scopes[other->scope].kind)
    return scopes[one->scope].kind > scopes[other->scope].kind;
  if (is_overlay (trial, one) != is_overlay (trial, other))
    return is_overlay (trial, other);
  return get_cost (trial, one->scope, &measure) > get_cost (trial, other->scope, &measure);
}

static gboolean
is_procedure (BallastTrial *trial, const Extent *extent)
{
  return ballast_kind_is_frame (trial->scopes.at[extent->scope].kind) && !is_overlay (trial, extent);
}

/* The last procedure that starts above the line, unless it is known to end above it too. */
static const Extent *
guess_procedure (BallastTrial *trial, GArray *extents, guint line)
{
  const Extent *last = NULL;

  for (guint i = 0; i < extents->len; i++)
    {
      const Extent *at = &g_array_index (extents, Extent, i);

      if (is_procedure (trial, at) && at->first < line && (last == NULL || at->first > last->first))
        last = at;
    }
  return last != NULL && ballast_trial_peek_symbol (trial, last->symbol)->last_line <= last->first ? last : NULL;
}

static void
refuse_line (BallastTrial *trial, GArray *extents, const char *shown_name, guint line, GError **error)
{
  g_autoptr (GString) nearest = g_string_new (NULL);

  g_array_sort (extents, ballast_compare_indexes);
  for (guint i = 0, n_listed = 0; i < extents->len && n_listed < MAX_SUGGESTIONS; i++)
    {
      const Extent *at = &g_array_index (extents, Extent, i);

      if (!ballast_kind_is_frame (trial->scopes.at[at->scope].kind))
        continue;
      g_string_append_printf (nearest, "\n  %s (%s:%u)", ballast_trial_peek_symbol (trial, at->symbol)->name,
                              shown_name, at->first);
      n_listed++;
    }
  if (nearest->len == 0)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, _ ("The profile has nothing at %1$s:%2$u."), shown_name,
                 line);
  else
    /* Translators: a file, a line, and a list of names, each on a line of its own. */
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
                 _ ("The profile has nothing at %1$s:%2$u. The nearest are:%3$s"), shown_name, line, nearest->str);
}

gboolean
ballast_trial_find_spot (BallastTrial *self, GHashTable *files, const char *shown_name, guint line, BallastSpot *spot,
                         GError **error)
{
  g_autoptr (GArray) extents = measure_extents (self, files, line);
  const Extent *best = NULL;

  for (guint i = 0; i < extents->len; i++)
    {
      const Extent *at = &g_array_index (extents, Extent, i);

      if (at->distance == 0 && (best == NULL || is_better (self, at, best)))
        best = at;
    }
  if (best == NULL && (best = guess_procedure (self, extents, line)) == NULL)
    {
      refuse_line (self, extents, shown_name, line, error);
      return FALSE;
    }

  *spot = (BallastSpot){ best->symbol, self->scopes.at[find_frame (&self->scopes, best->scope)].symbol,
                         best->calls_on_line ? line : 0, best->distance > 0 };
  return TRUE;
}

/* With a @call_line, the scope is of a call that @symbol makes there. */
static guint
find_costliest_scope (BallastView *self, guint symbol, guint call_line, const BallastMeasure *measure)
{
  guint table = self->scopes->roots[BALLAST_ACCOUNT_PROCEDURES];
  guint best = BALLAST_NONE;
  double best_cost = -INFINITY;

  for (guint scope = 0; scope < self->scopes->length; scope++)
    {
      const BallastScope *at = ballast_view_scope (self, scope);
      gboolean fits = call_line > 0 ? at->call_line == call_line && self->scopes->at[at->parent].symbol == symbol
                                    : at->symbol == symbol;

      if (!fits || (self->kind == BALLAST_VIEW_TOP_DOWN && ballast_scopes_contains (self->scopes, table, scope)))
        continue;

      double cost = get_cost (self->trial, scope, measure);

      if (cost > best_cost)
        {
          best = scope;
          best_cost = cost;
        }
    }
  return best;
}

/* From a procedure's row in Flat, down through the loops around @scope. */
static guint
descend (BallastView *self, guint row, guint scope)
{
  g_autoptr (GArray) steps = ballast_index_array_new ();

  for (guint frame = find_frame (self->scopes, scope); scope != frame; scope = self->scopes->at[scope].parent)
    ballast_index_array_add (steps, self->scopes->at[scope].symbol);
  while (steps->len > 0)
    {
      guint symbol = ballast_index_array_pop (steps);
      guint first = 0;
      guint n_children = ballast_view_get_children (self, row, &first);

      for (guint child = first; child < first + n_children; child++)
        if (ballast_view_get_symbol (self, child) == symbol)
          row = child;
    }
  return row;
}

guint
ballast_view_find_spot (BallastView *self, const BallastSpot *spot, const BallastMeasure *measure)
{
  gboolean is_top_down = self->kind == BALLAST_VIEW_TOP_DOWN;
  guint scope = is_top_down && spot->call_line > 0 ? find_costliest_scope (self, spot->symbol, spot->call_line, measure)
                                                   : BALLAST_NONE;

  if (scope == BALLAST_NONE && spot->symbol != spot->procedure)
    scope = find_costliest_scope (self, spot->symbol, 0, measure);

  guint row = is_top_down && scope != BALLAST_NONE ? ballast_view_find_scope (self, scope) : BALLAST_NONE;

  if (row != BALLAST_NONE)
    return row;
  row = ballast_view_find_symbol (self, spot->procedure, measure);
  return self->kind == BALLAST_VIEW_FLAT && row != BALLAST_NONE && scope != BALLAST_NONE ? descend (self, row, scope)
                                                                                         : row;
}

const char *
ballast_view_locate_row (BallastView *self, guint row, guint *line)
{
  if (row == BALLAST_ROOT_ROW || row == BALLAST_NONE)
    return NULL;

  BallastSourcePlace place = ballast_view_get_own_place (self, row);

  if (place.file == NULL)
    place = ballast_view_get_call_place (self, row);
  if (place.file == NULL)
    place = ballast_view_find_place_above (self, row);
  *line = place.line;
  return place.file;
}

const char *
ballast_trial_locate_symbol (BallastTrial *self, guint symbol, guint metric, guint *line)
{
  const BallastSymbol *at = ballast_trial_peek_symbol (self, symbol);

  *line = at->line;
  if (at->file != NULL && *at->file != '\0')
    return at->file;

  g_autoptr (BallastView) view = ballast_view_new (self, BALLAST_VIEW_TOP_DOWN, NULL);

  if (view == NULL)
    return NULL;
  return ballast_view_locate_row (view, ballast_view_find_symbol (view, symbol, &(BallastMeasure){ metric }), line);
}
