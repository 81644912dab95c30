/* Cube 4 profiles (.cubex), as Score-P and Scalasca write them. */

#include "formats/cube/ballast-cube-reader-private.h"

#include "formats/cube/ballast-cube-metrics-private.h"
#include "formats/cube/ballast-cube-tree-private.h"

#include <glib/gi18n-lib.h>

static void
describe_run (const BallastCubeAnchor *anchor, BallastTrialBuilder *builder)
{
  for (guint i = 0; i < anchor->attributes->len; i += 2)
    if (!g_str_has_prefix (anchor->attributes->pdata[i], "CLUSTER MAPPING "))
      ballast_trial_builder_add_metadata (builder, BALLAST_NONE, anchor->attributes->pdata[i],
                                          anchor->attributes->pdata[i + 1]);

  if (g_str_equal (ballast_cube_anchor_get_attribute (anchor, "CLUSTERING"), "ON"))
    ballast_trial_builder_add_notice (
        builder, "%s",
        _ ("Score-P has clustered the iterations of a region. A row “instance=N” is the sum of one cluster, and not iteration N."));
}

/* As Score-P names it under a SCOREP_PROFILING_FORMAT that saves room. */
static gboolean
is_sum_of_threads (const BallastCubeLocation *location)
{
  return g_str_has_prefix (location->name, "aggregated ") || g_str_has_prefix (location->name, "cluster ");
}

static void
add_threads (const BallastCubeAnchor *anchor, BallastTrialBuilder *builder)
{
  gboolean has_sums = FALSE;

  for (guint i = 0; i < anchor->threads->len; i++)
    {
      const BallastCubeLocation *at = &g_array_index (anchor->threads, BallastCubeLocation, i);
      guint thread = ballast_trial_builder_append_thread (builder, at->kind, at->rank, at->context, at->number);

      has_sums |= is_sum_of_threads (at);
      if (*at->host != '\0')
        ballast_trial_builder_add_metadata (builder, thread, "Hostname", at->host);
      if (*at->name != '\0')
        ballast_trial_builder_add_metadata (builder, thread, "Location", at->name);
    }
  if (has_sums)
    ballast_trial_builder_add_notice (
        builder, "%s",
        _ ("Score-P has added up several threads in one. The statistics take each such sum for one thread."));
  if (anchor->threads->len < anchor->n_locations)
    ballast_trial_builder_add_notice (builder, "%s",
                                      _ ("Locations that only hold a metric, and run no code, were left out."));
}

gboolean
ballast_cube_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastCubeArchive) archive =
      ballast_cube_archive_open (source->file, source->copy_limit, cancellable, error);
  BallastCubeAnchor *anchor = archive != NULL ? ballast_cube_anchor_read (archive, cancellable, error) : NULL;

  if (anchor == NULL)
    return FALSE;

  BallastCubeArchive *members = archive;
  g_autoptr (BallastCubeValues) values = ballast_cube_values_new (g_steal_pointer (&archive), anchor, builder);

  if (!ballast_cube_add_metrics (members, anchor, values, builder, error))
    return FALSE;

  describe_run (anchor, builder);
  add_threads (anchor, builder);
  ballast_cube_add_tree (anchor, values, builder);
  ballast_trial_builder_set_values (builder, BALLAST_VALUES (values), FALSE);
  return ballast_cube_values_summarize (values, builder, progress, cancellable, error);
}
