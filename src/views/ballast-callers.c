/*
 * Callers: the row f, g, h stands for the frames of f that g called when h called g. Its members are those frames, and
 * expanding it sorts them by their next caller. Where the members' chain ends at the top of a tail, the file does not
 * say how they divide among the callers of that tail; the rows that follow have those callers' own stored values.
 */

#include "views/ballast-view-private.h"

typedef struct
{
  guint32 crosses_link;
  guint32 symbol;
  BallastMember member;
} Candidate;

static gboolean
is_account_root (BallastView *self, guint scope)
{
  return ballast_view_scope (self, scope)->parent == BALLAST_NONE;
}

/* BALLAST_NONE at the top of a chain. */
static guint
get_caller (BallastView *self, guint scope)
{
  do
    scope = ballast_view_scope (self, scope)->parent;
  while (!is_account_root (self, scope) && !ballast_kind_is_frame (ballast_view_scope (self, scope)->kind));

  if (is_account_root (self, scope))
    return BALLAST_NONE;

  /* An entry point is nobody's caller. */
  gboolean is_at_top = ballast_view_scope (self, scope)->parent == self->scopes->roots[BALLAST_ACCOUNT_TREE];

  return is_at_top && (ballast_view_scope_flags (self, scope) & BALLAST_SYMBOL_PLACEHOLDER) ? BALLAST_NONE : scope;
}

/* A tail's chain has no values. It takes part only to show which frames below it are nested. */
static gboolean
has_values (BallastView *self, const BallastMember *member)
{
  return ballast_view_scope (self, member->scope)->slot != BALLAST_NONE;
}

typedef struct
{
  const BallastMember *members;
  const guint32 *frames; /* for a row with stored values, whose members are all the frames of its symbol */
  guint length;
} MemberList;

static MemberList
list_members (BallastView *self, guint row)
{
  const BallastRow *at = ballast_view_row (self, row);
  MemberList list = { .length = at->n_members };

  if (at->n_members > 0)
    list.members = &g_array_index (self->members, BallastMember, at->first_member);
  else
    list.frames = ballast_view_get_frames (self, ballast_view_scope (self, at->scope)->symbol, &list.length);
  return list;
}

static BallastMember
get_member (const MemberList *list, guint position)
{
  g_assert (list->members != NULL || list->frames != NULL);

  return list->members != NULL ? list->members[position]
                               : (BallastMember){ list->frames[position], list->frames[position] };
}

static guint
get_tail_top (BallastView *self, guint scope)
{
  while (!is_account_root (self, ballast_view_scope (self, scope)->parent))
    scope = ballast_view_scope (self, scope)->parent;
  return scope;
}

/* The links turned round: from the first scope of a tail to the scope that links to it. */
static GArray *
get_links_by_tail (BallastView *self)
{
  if (self->links_by_tail == NULL)
    {
      self->links_by_tail = g_array_copy (self->scopes->links);
      for (guint i = 0; i < self->links_by_tail->len; i++)
        {
          BallastLink *link = &g_array_index (self->links_by_tail, BallastLink, i);

          *link = (BallastLink){ get_tail_top (self, link->tail), link->scope, link->caller };
        }
      g_array_sort (self->links_by_tail, ballast_compare_indexes);
    }
  return self->links_by_tail;
}

/* The tails at whose top the row stands. Only a filter makes it more than one. */
static GArray *
list_reached_tails (BallastView *self, guint row)
{
  MemberList list = self->scopes->links->len > 0 ? list_members (self, row) : (MemberList){ 0 };
  GArray *tops = ballast_index_array_new ();

  for (guint i = 0; i < list.length; i++)
    {
      BallastMember member = get_member (&list, i);

      if (has_values (self, &member) &&
          ballast_view_scope (self, member.frame)->parent == self->scopes->roots[BALLAST_ACCOUNT_TAILS] &&
          (tops->len == 0 || ballast_index_at (tops, tops->len - 1) != member.frame))
        ballast_index_array_add (tops, member.frame);
    }
  return tops;
}

static gboolean
was_crossed (BallastView *self, guint row, guint top)
{
  for (; row != BALLAST_ROOT_ROW; row = ballast_view_row (self, row)->parent)
    if (ballast_view_row (self, row)->crosses_link)
      {
        g_autoptr (GArray) tops = list_reached_tails (self, ballast_view_row (self, row)->parent);

        if (ballast_find_sorted (tops->data, tops->len, sizeof (guint32), top) != NULL)
          return TRUE;
      }
  return FALSE;
}

static gboolean
ends_in_cycle (BallastView *self, guint row)
{
  g_autoptr (GArray) tops = list_reached_tails (self, row);

  for (guint i = 0; i < tops->len; i++)
    if (was_crossed (self, row, ballast_index_at (tops, i)))
      return TRUE;
  return FALSE;
}

static void
add_candidate (BallastView *self, GArray *candidates, guint scope, guint caller, gboolean crosses_link)
{
  if (caller != BALLAST_NONE)
    {
      Candidate candidate = { crosses_link, ballast_view_scope (self, caller)->symbol, { scope, caller } };

      g_array_append_val (candidates, candidate);
    }
}

static void
add_callers_of_tails (BallastView *self, guint row, GArray *candidates)
{
  g_autoptr (GArray) tops = list_reached_tails (self, row);

  for (guint i = 0; i < tops->len; i++)
    {
      GArray *links = get_links_by_tail (self);
      guint top = ballast_index_at (tops, i);
      guint end = was_crossed (self, row, top)
                      ? 0
                      : ballast_lower_bound (links->data, links->len, sizeof (BallastLink), top + 1);

      for (guint j = ballast_lower_bound (links->data, links->len, sizeof (BallastLink), top); j < end; j++)
        add_candidate (self, candidates, g_array_index (links, BallastLink, j).tail,
                       g_array_index (links, BallastLink, j).caller, TRUE);
    }
}

static gboolean
has_children (BallastView *self, guint row)
{
  MemberList list = list_members (self, row);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  for (guint i = 0; i < list.length; i++)
    {
      BallastMember member = get_member (&list, i);

      if (has_values (self, &member) && get_caller (self, member.frame) != BALLAST_NONE)
        return TRUE;
    }

  add_callers_of_tails (self, row, candidates);
  return candidates->len > 0;
}

static GHashTable *
find_tails_below (BallastView *self, GArray *scopes)
{
  GArray *links = self->scopes->links;
  GHashTable *tops = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) stack = g_array_copy (scopes);

  while (stack->len > 0)
    {
      guint scope = ballast_index_array_pop (stack);

      for (guint i = ballast_lower_bound (links->data, links->len, sizeof (BallastLink), scope);
           i < links->len && ballast_scopes_contains (self->scopes, scope, g_array_index (links, BallastLink, i).scope);
           i++)
        {
          guint tail = g_array_index (links, BallastLink, i).tail;

          if (g_hash_table_add (tops, GUINT_TO_POINTER (get_tail_top (self, tail))))
            ballast_index_array_add (stack, tail);
        }
    }
  return tops;
}

/*
 * A row shorter than the stored paths adds up several of them. If one may have run inside another, beyond the frames
 * that its path keeps, their inclusive values overlap by an amount that the file does not hold.
 */
static gboolean
hides_nesting (BallastView *self, guint row)
{
  MemberList list = list_members (self, row);
  g_autoptr (GArray) outermost = ballast_index_array_new ();

  if (self->scopes->links->len == 0 ||
      (ballast_view_row (self, row)->depth + 1 >= self->trial->path_depth && !self->trial->is_filtered))
    return FALSE;

  for (guint i = 0; i < list.length; i++)
    if (!g_array_index (self->parts, BallastPart, ballast_view_row (self, row)->first_member + i).is_nested &&
        has_values (self, &list.members[i]))
      ballast_index_array_add (outermost, list.members[i].scope);
  if (outermost->len < 2)
    return FALSE;

  g_autoptr (GHashTable) tails_below = find_tails_below (self, outermost);

  for (guint i = 0; i < outermost->len; i++)
    if (g_hash_table_contains (tails_below, GUINT_TO_POINTER (get_tail_top (self, ballast_index_at (outermost, i)))))
      return TRUE;
  return FALSE;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *left = a;
  const Candidate *right = b;
  int order = ballast_compare_indexes (&left->crosses_link, &right->crosses_link);

  if (order == 0)
    order = ballast_compare_indexes (&left->symbol, &right->symbol);
  return order != 0 ? order : ballast_compare_indexes (&left->member.scope, &right->member.scope);
}

static void
add_caller_row (BallastView *self, guint parent, GArray *members, gboolean crosses_link)
{
  const BallastMember *first = (const BallastMember *) members->data;
  gboolean has_any_values = FALSE;

  for (guint i = 0; i < members->len; i++)
    has_any_values |= has_values (self, &first[i]);
  if (!has_any_values)
    return;

  guint row =
      ballast_view_add_row (self, parent, first->frame, crosses_link ? BALLAST_BASIS_ALL_CALLERS : BALLAST_BASIS_EXACT);

  ballast_view_set_members (self, row, first, members->len);
  ballast_view_row (self, row)->crosses_link = crosses_link;
  ballast_view_row (self, row)->hides_nesting = hides_nesting (self, row);
}

static void
add_children (BallastView *self, guint row)
{
  if (row == BALLAST_ROOT_ROW)
    {
      ballast_view_add_procedure_rows (self, row, 0, G_MAXUINT);
      return;
    }

  MemberList list = list_members (self, row);
  g_autoptr (GArray) candidates = g_array_sized_new (FALSE, FALSE, sizeof (Candidate), list.length);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (BallastMember));

  for (guint i = 0; i < list.length; i++)
    {
      BallastMember member = get_member (&list, i);

      add_candidate (self, candidates, member.scope, get_caller (self, member.frame), FALSE);
    }
  add_callers_of_tails (self, row, candidates);
  g_array_sort (candidates, compare_candidates);

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);

      g_array_append_val (members, candidate->member);
      if (i + 1 == candidates->len || candidate[1].symbol != candidate->symbol ||
          candidate[1].crosses_link != candidate->crosses_link)
        {
          add_caller_row (self, row, members, candidate->crosses_link != 0);
          g_array_set_size (members, 0);
        }
    }
}

const BallastViewShape ballast_callers_shape = { add_children, has_children, ends_in_cycle,
                                                 ballast_view_find_procedure };
