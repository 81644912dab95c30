/* The rows of files and load modules in Flat. The view's procedures are sorted so that each group is a range of them.
 */

#include "views/ballast-view-private.h"

static const BallastSymbol *
get_symbol (BallastView *self, guint scope)
{
  return ballast_trial_peek_symbol (self->trial, ballast_view_scope (self, scope)->symbol);
}

static const char *
get_key (const BallastSymbol *symbol, BallastGrouping group)
{
  return group == BALLAST_GROUPING_MODULE ? symbol->module : symbol->file;
}

/* Up to @group: a file's row compares modules too, if the view has those. */
static int
compare_places (BallastView *self, const BallastSymbol *left, const BallastSymbol *right, BallastGrouping group)
{
  int order = self->grouping == BALLAST_GROUPING_MODULE ? g_strcmp0 (left->module, right->module) : 0;

  return order != 0 || group == BALLAST_GROUPING_MODULE ? order : g_strcmp0 (left->file, right->file);
}

static int
compare_procedures (gconstpointer a, gconstpointer b, gpointer view)
{
  return compare_places (view, get_symbol (view, *(const guint32 *) a), get_symbol (view, *(const guint32 *) b),
                         BALLAST_GROUPING_FILE);
}

/* The first procedure that is in the symbol's group or, with @is_end, after it. */
static guint
find_bound (BallastView *self, const BallastSymbol *symbol, BallastGrouping group, gboolean is_end)
{
  guint low = 0;

  for (guint high = self->procedures->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (compare_places (self, get_symbol (self, ballast_index_at (self->procedures, middle)), symbol, group) < is_end)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static gboolean
is_overlay (BallastView *self, guint scope)
{
  return (ballast_view_scope_flags (self, scope) & BALLAST_SYMBOL_OVERLAY) != 0;
}

/* Only whole contexts say which of a group's procedures ran inside which. */
static gboolean
has_whole_contexts (BallastView *self)
{
  return ballast_scopes_has_account (self->scopes, BALLAST_ACCOUNT_TREE) && !self->trial->has_phases &&
         !ballast_scopes_has_account (self->scopes, BALLAST_ACCOUNT_TAILS);
}

static void
add_group_row (BallastView *self, guint parent, BallastGrouping group, guint start, guint end)
{
  g_autoptr (GArray) counted = ballast_index_array_new ();
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (BallastMember));
  BallastBasis basis = BALLAST_BASIS_EXACT;

  /* Overlays are listed in their group, and count for it only if it has nothing else. */
  for (guint overlays = FALSE; overlays <= TRUE && counted->len == 0; overlays++)
    for (guint i = start; i < end; i++)
      if (is_overlay (self, ballast_index_at (self->procedures, i)) == (gboolean) overlays)
        ballast_index_array_add (counted, ballast_index_at (self->procedures, i));

  guint first = ballast_index_at (counted, 0);
  gboolean has_table = ballast_scopes_has_account (self->scopes, BALLAST_ACCOUNT_PROCEDURES);
  gboolean uses_frames = !has_table || (counted->len > 1 && has_whole_contexts (self) && !is_overlay (self, first));

  for (guint i = 0; i < counted->len; i++)
    {
      BallastMember member = { ballast_index_at (counted, i), ballast_index_at (counted, i) };

      if (uses_frames)
        ballast_view_add_frames (self, ballast_view_scope (self, member.scope)->symbol, members);
      else
        g_array_append_val (members, member);
      if (ballast_view_scope (self, member.scope)->is_undivided)
        basis = BALLAST_BASIS_ALL_CALLERS;
    }
  g_array_sort (members, ballast_compare_indexes);

  guint row = ballast_view_add_row (self, parent, first, basis);

  ballast_view_set_members (self, row, (BallastMember *) members->data, members->len);
  ballast_view_row (self, row)->group = group;
  ballast_view_row (self, row)->hides_nesting = !uses_frames && counted->len > 1;
}

void
ballast_view_add_group_children (BallastView *self, guint row)
{
  GArray *procedures = ballast_view_get_procedures (self);
  BallastGrouping group = ballast_view_row (self, row)->group;
  guint start = 0;
  guint end = procedures->len;

  if (row == BALLAST_ROOT_ROW)
    g_array_sort_with_data (procedures, compare_procedures, self);
  else
    {
      start = find_bound (self, get_symbol (self, ballast_view_row (self, row)->scope), group, FALSE);
      end = find_bound (self, get_symbol (self, ballast_view_row (self, row)->scope), group, TRUE);
    }

  if (group == BALLAST_GROUPING_FILE)
    {
      ballast_view_add_procedure_rows (self, row, start, end);
      return;
    }

  group = row == BALLAST_ROOT_ROW ? self->grouping : BALLAST_GROUPING_FILE;
  for (guint next = 0; start < end; start = next)
    {
      next = find_bound (self, get_symbol (self, ballast_index_at (procedures, start)), group, TRUE);
      add_group_row (self, row, group, start, next);
    }
}

guint
ballast_view_find_group (BallastView *self, guint parent, const BallastSymbol *symbol)
{
  guint first = 0;
  guint n_children = ballast_view_get_children (self, parent, &first);

  for (guint row = first; row < first + n_children; row++)
    {
      const BallastRow *at = ballast_view_row (self, row);

      if (at->group != BALLAST_GROUPING_NONE &&
          compare_places (self, get_symbol (self, at->scope), symbol, at->group) == 0)
        return row;
    }
  return BALLAST_NONE;
}

const char *
ballast_view_get_group_name (BallastView *self, guint row, gboolean is_full)
{
  const BallastRow *at = ballast_view_row (self, row);
  const char *path = get_key (get_symbol (self, at->scope), at->group);
  const char *slash = path != NULL && !is_full ? strrchr (path, '/') : NULL;

  if (path == NULL)
    return at->group == BALLAST_GROUPING_MODULE ? "<unknown module>" : "<unknown file>";
  return slash != NULL && slash[1] != '\0' ? slash + 1 : path;
}
