/* What a timeline says of its call paths. */

#include "comparison/ballast-timeline-private.h"
#include "views/ballast-contexts-private.h"

#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

const char *
ballast_timeline_get_name (BallastTimeline *self, guint path)
{
  g_return_val_if_fail (BALLAST_IS_TIMELINE_PATH (self, path), NULL);

  const BallastTimelinePath *at = ballast_timeline_path (self, path);

  return ballast_trial_get_symbol_name (ballast_timeline_side (self, at->side)->trial, at->symbol);
}

/**
 * ballast_timeline_search:
 * @self: a timeline
 * @text: a part of a name
 *
 * Returns: (transfer full) (element-type guint): the paths whose procedure has it, ascending
 */
GArray *
ballast_timeline_search (BallastTimeline *self, const char *text)
{
  g_return_val_if_fail (BALLAST_IS_TIMELINE (self) && text != NULL, NULL);

  g_autofree char *needle = g_strstrip (g_utf8_casefold (text, -1));
  GArray *paths = ballast_index_array_new ();

  for (guint path = 0; path < self->paths->len; path++)
    {
      g_autofree char *name = *needle != '\0' ? g_utf8_casefold (ballast_timeline_get_name (self, path), -1) : NULL;

      if (name == NULL || strstr (name, needle) != NULL)
        ballast_index_array_add (paths, path);
    }
  return paths;
}

/**
 * ballast_timeline_dup_callers:
 * @self: a timeline
 * @path: a path's position
 * @max_callers: how many to name at most
 *
 * Returns: (transfer full) (nullable): such as `… → step → solve`; %NULL if the path has no callers
 */
char *
ballast_timeline_dup_callers (BallastTimeline *self, guint path, guint max_callers)
{
  g_return_val_if_fail (BALLAST_IS_TIMELINE_PATH (self, path) && max_callers > 0, NULL);

  guint side = ballast_timeline_path (self, path)->side;
  BallastTrial *trial = ballast_timeline_side (self, side)->trial;
  const BallastScope *scopes = ballast_trial_get_original (trial)->scopes.at;
  guint caller = scopes[ballast_timeline_get_context (self, path, side)].parent;

  return scopes[caller].parent != BALLAST_NONE ? ballast_trial_dup_end_of_path (trial, caller, max_callers, " → ")
                                               : NULL;
}

static char *
describe_likeness (BallastTimeline *self, guint path)
{
  const BallastTimelinePath *at = ballast_timeline_path (self, path);
  const char *other = ballast_timeline_side (self, at->least_alike)->label;

  if (at->side > 0 || ballast_timeline_get_context (self, path, at->least_alike) == BALLAST_NONE)
    /* Translators: two profiles' names. */
    return g_strdup_printf (_ ("In %1$s, but not in %2$s"), ballast_timeline_side (self, at->side)->label,
                            at->side > 0 ? ballast_timeline_side (self, 0)->label : other);
  if (self->sides->len == 2)
    /* Translators: a number from 0 to 1. */
    return g_strdup_printf (_ ("Similarity %.2f"), at->similarity);
  /* Translators: a number from 0 to 1, and a profile's name. */
  return g_strdup_printf (_ ("Similarity %1$.2f, in %2$s"), at->similarity, other);
}

static char *
describe_move (BallastTrial *trial, BallastMetric *metric, const BallastTimelinePath *at, BallastScale scale)
{
  g_autofree char *thread = ballast_trial_dup_thread_label (trial, at->thread);
  g_autofree char *from = ballast_format_value (metric, at->drift.from, scale);
  g_autofree char *to = ballast_format_value (metric, at->drift.to, scale);

  if (at->drift.n_peaks > 1)
    /* Translators: two costs of one call, and a thread such as "rank 2". */
    return g_strdup_printf (_ ("Swings between %1$s and %2$s on %3$s"), from, to, thread);
  /* Translators: two costs of one call, and a thread such as "rank 2". */
  return g_strdup_printf (at->drift.to > at->drift.from ? _ ("Grows from %1$s to %2$s on %3$s")
                                                        : _ ("Falls from %1$s to %2$s on %3$s"),
                          from, to, thread);
}

/**
 * ballast_timeline_describe:
 * @self: a timeline
 * @path: a path's position
 * @scale: the user's choice of unit
 *
 * Returns: (transfer full): how a call's cost moved or, in a comparison, how alike it went
 */
char *
ballast_timeline_describe (BallastTimeline *self, guint path, BallastScale scale)
{
  g_return_val_if_fail (BALLAST_IS_TIMELINE_PATH (self, path), NULL);

  const BallastTimelineSide *side = ballast_timeline_side (self, 0);
  const BallastTimelinePath *at = ballast_timeline_path (self, path);
  BallastMetric *metric = ballast_trial_get_metric (side->trial, side->metric);

  if (side->label != NULL)
    return describe_likeness (self, path);
  if (at->thread != BALLAST_NONE)
    return describe_move (side->trial, metric, at, scale);

  g_autofree char *mean = ballast_format_value (metric, at->total / at->n_calls, scale);

  if (at->n_calls > at->n_threads)
    return g_strdup_printf (_ ("Steady, at a mean of %s"), mean);
  /* Translators: %s is a cost. */
  return g_strdup_printf (at->n_threads > 1 ? _ ("One call per thread, averaging %s") : _ ("One call of %s"), mean);
}

/**
 * ballast_timeline_describe_siblings:
 * @self: a timeline
 * @path: a path's position
 *
 * Returns: (transfer full) (nullable): that the path is only one of its procedure's; %NULL if there is no other
 */
char *
ballast_timeline_describe_siblings (BallastTimeline *self, guint path)
{
  g_return_val_if_fail (BALLAST_IS_TIMELINE_PATH (self, path), NULL);

  const BallastTimelinePath *at = ballast_timeline_path (self, path);
  g_autoptr (GArray) siblings = ballast_timeline_list_paths_of (self, at->side, at->symbol);
  double n_calls = 0;

  if (siblings->len < 2)
    return NULL;

  /* Calls add up under recursion, while inclusive costs do not. */
  for (guint i = 0; i < siblings->len; i++)
    n_calls += ballast_timeline_path (self, ballast_index_at (siblings, i))->n_calls;

  g_autofree char *share = ballast_format_share (at->n_calls / n_calls);

  if (self->sides->len > 1)
    /* Translators: a procedure's name, and a number of at least 2. */
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%1$s has %2$'u call path, with a course of its own.",
                                         "%1$s has %2$'u call paths, each with a course of its own.", siblings->len),
                            ballast_timeline_get_name (self, path), siblings->len);
  /* Translators: a procedure's name, a number of at least 2, and a percentage. */
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%1$s has %2$'u call path, which makes %3$s of its calls.",
                                       "%1$s has %2$'u call paths. This one makes %3$s of its calls.", siblings->len),
                          ballast_timeline_get_name (self, path), siblings->len, share);
}

/**
 * ballast_timeline_dup_note:
 * @self: a timeline
 *
 * Returns: (transfer full) (nullable): which trials are left out; %NULL if none is
 */
char *
ballast_timeline_dup_note (BallastTimeline *self)
{
  g_return_val_if_fail (BALLAST_IS_TIMELINE (self), NULL);

  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < self->sides->len; i++)
    if (ballast_timeline_side (self, i)->is_left_out)
      g_string_append_printf (labels, "%s%s", labels->len > 0 ? ", " : "", ballast_timeline_side (self, i)->label);
  /* Translators: a list of profiles. */
  return labels->len > 0 ? g_strdup_printf (_ ("Left out, as nothing was recorded over time: %s."), labels->str) : NULL;
}

/**
 * ballast_timeline_dup_title:
 * @self: a timeline
 * @path: a path's position
 * @subject: what the timeline is of, such as a profile's name
 *
 * Returns: (transfer full): a chart's title, with the callers if the procedure has several paths
 */
char *
ballast_timeline_dup_title (BallastTimeline *self, guint path, const char *subject)
{
  g_return_val_if_fail (BALLAST_IS_TIMELINE_PATH (self, path) && subject != NULL, NULL);

  g_autofree char *callers =
      ballast_timeline_get_next_sibling (self, path) != path ? ballast_timeline_dup_callers (self, path, 3) : NULL;
  g_autofree char *name = g_strconcat (callers != NULL ? callers : "", callers != NULL ? " → " : "",
                                       ballast_timeline_get_name (self, path), NULL);

  /* Translators: a chart's title, from a procedure's name and a profile's. */
  return g_strdup_printf (_ ("%1$s in %2$s"), name, subject);
}
