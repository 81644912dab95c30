#include "formats/ballast-paths-private.h"

#include "model/ballast-arrays-private.h"

#include <math.h>

void
ballast_paths_init (BallastPaths *self, BallastTrialBuilder *builder)
{
  *self = (BallastPaths){ builder, g_array_new (FALSE, FALSE, sizeof (BallastPath)), ballast_index_array_new () };
}

void
ballast_paths_clear (BallastPaths *self)
{
  g_array_unref (self->paths);
  g_array_unref (self->path_of_element);
  ballast_pair_table_clear (&self->path_of_step);
}

guint
ballast_paths_add (BallastPaths *self, guint parent, guint element)
{
  guint index = self->paths->len;
  BallastPath path = { parent, element, BALLAST_NONE, BALLAST_NONE, .length = 1, .slot = BALLAST_NONE };

  if (parent != BALLAST_NONE)
    {
      BallastPath *above = ballast_paths_get (self, parent);

      path.length = above->length + 1;
      path.next_sibling = above->first_child;
      above->first_child = index;
      ballast_pair_table_insert (&self->path_of_step, parent, element, index);
    }
  else
    {
      g_assert (element == self->path_of_element->len);
      ballast_index_array_add (self->path_of_element, index);
    }
  g_array_append_val (self->paths, path);
  return index;
}

guint
ballast_paths_find (const BallastPaths *self, guint parent, guint element)
{
  if (parent == BALLAST_NONE)
    return ballast_index_at (self->path_of_element, element);
  return ballast_pair_table_lookup (&self->path_of_step, parent, element);
}

GArray *
ballast_paths_list_elements_backwards (const BallastPaths *self, guint path)
{
  GArray *elements = ballast_index_array_new ();

  for (; path != BALLAST_NONE; path = ballast_paths_get (self, path)->parent)
    ballast_index_array_add (elements, ballast_paths_get (self, path)->element);
  return elements;
}

gboolean
ballast_paths_record_has_callees (const BallastPaths *self, const double *record)
{
  guint n_metrics = ballast_trial_builder_peek (self->builder)->stored_metrics->len;

  /* Converters from other formats leave the child calls at 0. */
  for (guint metric = 0; metric < n_metrics; metric++)
    if (record[ballast_column_inclusive (metric)] > record[ballast_column_exclusive (metric)])
      return TRUE;

  /* A filtered trial was packed with the count of its hidden callees. */
  return (record[BALLAST_COLUMN_CHILD_CALLS] > 0 || isnan (record[BALLAST_COLUMN_CHILD_CALLS])) && !self->is_complete;
}

gboolean
ballast_paths_slot_has_callees (const BallastPaths *self, guint slot)
{
  BallastTrial *trial = ballast_trial_builder_peek (self->builder);
  guint n_columns = ballast_column_count (trial->stored_metrics->len);
  g_autofree double *sums = g_new0 (double, n_columns);

  for (guint column = 0; column < n_columns; column++)
    sums[column] = ballast_summaries_get_sum (trial->summaries, slot, column);
  return ballast_paths_record_has_callees (self, sums);
}
