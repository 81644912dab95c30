#include "app/ballast-hot-path.h"

#include "app/ballast-row-snapshot.h"
#include "views/ballast-hot-rows-private.h"

/* What a search needs of a row list, apart from its tree. */
typedef struct
{
  guint top;
  guint selected;
  BallastMeasure measure;
  BallastRowOrder order;
} Question;

struct _BallastHotPathJob
{
  Question question;
  gboolean seeks_line;
  BallastRowSnapshot *snapshot;
  /* From the end up, each row's place among its siblings: a twin numbers the rows that it makes in its own way. */
  GArray *places;
};

static Question
put_question (BallastRowList *rows, const BallastMeasure *measure)
{
  return (Question){ ballast_row_list_get_top (rows), ballast_index_list_get_selected (BALLAST_INDEX_LIST (rows)),
                     *measure, *ballast_row_list_get_order (rows) };
}

/* The rows may be sorted by one trial's change. */
static guint
find_end_of_change (BallastAlignedView *view, guint start, const BallastRowOrder *order)
{
  guint trial = order->key == BALLAST_SORT_CHANGE || order->key == BALLAST_SORT_RATIO ? order->trial : BALLAST_NONE;

  for (guint child = start; child != BALLAST_NONE;
       child = ballast_aligned_view_follow_change (view, start, order->pairing, trial))
    start = child;
  return start;
}

static guint
find_end_below (BallastTree *tree, guint start, const Question *question)
{
  return ballast_tree_as_aligned (tree) != NULL ? find_end_of_change (tree, start, &question->order)
                                                : ballast_view_find_hot_end (tree, start, &question->measure);
}

static guint
find_end (BallastTree *tree, const Question *question)
{
  guint start = question->selected;
  guint end = start != BALLAST_NONE ? find_end_below (tree, start, question) : start;

  if (end == start && start != BALLAST_NONE && ballast_tree_as_aligned (tree) == NULL &&
      ballast_tree_get_kind (tree) != BALLAST_VIEW_FLAT)
    end = ballast_view_find_costliest_end (tree, start, &question->measure);
  return end != start ? end : find_end_below (tree, question->top, question);
}

static void
show_end (BallastRowList *rows, guint end)
{
  if (end == BALLAST_ROOT_ROW)
    return;

  ballast_row_list_reveal (rows, end);
  /* Its children show how the cost divides from there. */
  ballast_row_list_set_expanded (rows, end, TRUE);
}

void
ballast_show_hot_path (BallastRowList *rows, const BallastMeasure *measure)
{
  Question question = put_question (rows, measure);

  show_end (rows, find_end_below (ballast_row_list_get_tree (rows), question.top, &question));
}

gboolean
ballast_follow_hot_path (BallastRowList *rows, const BallastMeasure *measure)
{
  BallastTree *tree = ballast_row_list_get_tree (rows);
  Question question = put_question (rows, measure);

  if (ballast_tree_as_aligned (tree) == NULL && ballast_view_has_long_hot_search (tree))
    return FALSE;

  guint mark = ballast_tree_begin_haste (tree);
  guint end = find_end (tree, &question);
  gboolean is_known = ballast_tree_end_haste (tree, mark);

  if (is_known)
    show_end (rows, end);
  return is_known;
}

BallastHotPathJob *
ballast_hot_path_job_new (BallastRowList *rows, const BallastMeasure *measure)
{
  BallastHotPathJob *self = g_new0 (BallastHotPathJob, 1);

  self->question = put_question (rows, measure);
  self->question.order.pairing = NULL;
  ballast_row_order_set (&self->question.order, ballast_row_list_get_order (rows));
  self->snapshot = ballast_row_snapshot_new (rows);
  self->places = g_array_new (FALSE, FALSE, sizeof (guint));
  return self;
}

BallastHotPathJob *
ballast_hot_path_job_new_for_line (BallastRowList *rows, const BallastMeasure *measure)
{
  BallastHotPathJob *self = ballast_hot_path_job_new (rows, measure);

  self->seeks_line = TRUE;
  return self;
}

void
ballast_hot_path_job_run (gpointer job)
{
  BallastHotPathJob *self = job;
  g_autoptr (BallastTree) twin = ballast_row_snapshot_create_twin (self->snapshot);
  guint end = self->seeks_line ? ballast_view_find_hottest_line (twin, &self->question.measure, NULL)
                               : find_end (twin, &self->question);

  for (guint row = end; row != BALLAST_NONE && row != BALLAST_ROOT_ROW; row = ballast_tree_get_parent (twin, row))
    {
      guint place = row - ballast_tree_get_first_child (twin, ballast_tree_get_parent (twin, row));

      g_array_append_val (self->places, place);
    }
}

gboolean
ballast_hot_path_job_show (BallastHotPathJob *self, BallastRowList *rows)
{
  guint row = BALLAST_ROOT_ROW;

  for (guint i = self->places->len; i > 0; i--)
    row = ballast_tree_get_first_child (ballast_row_list_get_tree (rows), row) +
          g_array_index (self->places, guint, i - 1);
  show_end (rows, row);
  return !self->seeks_line || row != BALLAST_ROOT_ROW;
}

void
ballast_hot_path_job_free (gpointer job)
{
  BallastHotPathJob *self = job;

  ballast_row_order_clear (&self->question.order);
  ballast_row_snapshot_unref (self->snapshot);
  g_array_unref (self->places);
  g_free (self);
}
