#include "formats/cube/ballast-cube-metrics-private.h"

#include "formats/ballast-folder-private.h"
#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>

/* Rows that are left out or compressed let a small file stand for a very large table. */
#define MAX_PATHS_TIMES_METRICS G_GUINT64_CONSTANT (100000000)
#define MAX_PATHS_TIMES_THREADS G_GUINT64_CONSTANT (10000000000)
#define MAX_ROW_MEBIBYTES 512

typedef struct
{
  BallastTrialBuilder *builder;
  BallastCubeArchive *archive;
  const BallastCubeAnchor *anchor;
  BallastCubeValues *values;
  GPtrArray *skipped; /* names of metrics */
  guint n_with_rows;
  BallastCubeSource calls;
  gboolean has_thread_tuples;
} Reader;

static gboolean
check_size (Reader *self, guint64 value_size, GError **error)
{
  guint64 n_paths = self->anchor->nodes->len;

  if (value_size * self->anchor->n_locations > (guint64) MAX_ROW_MEBIBYTES << 20)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                   _ ("One call path’s values of a metric take more than %d MiB."), MAX_ROW_MEBIBYTES);
      return FALSE;
    }
  if (n_paths * self->n_with_rows <= MAX_PATHS_TIMES_METRICS &&
      n_paths * self->anchor->n_locations <= MAX_PATHS_TIMES_THREADS)
    return TRUE;
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
               _ ("The profile is too large: the limits are %1$'llu for call paths times metrics, and %2$'llu for call "
                  "paths times threads."),
               (unsigned long long) MAX_PATHS_TIMES_METRICS, (unsigned long long) MAX_PATHS_TIMES_THREADS);
  return FALSE;
}

/* Only Score-P's format thread_tuple makes tuples of the time. */
static gboolean
has_thread_tuples (const BallastCubeAnchor *anchor)
{
  for (guint i = 0; i < anchor->metrics->len; i++)
    {
      const BallastCubeMetric *metric = &g_array_index (anchor->metrics, BallastCubeMetric, i);

      if (g_str_equal (metric->name, "time") && g_str_equal (metric->data_type, "TAU_ATOMIC"))
        return g_str_has_prefix (ballast_cube_anchor_get_attribute (anchor, "Creator"), "Score-P");
    }
  return FALSE;
}

static const char *
choose_unit (Reader *self, const BallastCubeMetric *metric, const BallastCubeField *field)
{
  if (field->is_count || g_str_equal (metric->unit, "occ") || g_str_equal (metric->unit, "#"))
    return "count";

  /* Score-P calls them seconds, but does not divide by its clock's rate. */
  return self->has_thread_tuples && g_str_equal (metric->name, "time") ? "ticks" : metric->unit;
}

static void
add_metric (Reader *self, const BallastCubeMetric *metric, const BallastCubeSource *source)
{
  g_autofree char *name = g_strconcat (metric->name, source->field.suffix, NULL);
  guint index = ballast_trial_builder_add_metric (self->builder, name, choose_unit (self, metric, &source->field),
                                                  source->combine);

  if (*metric->description != '\0')
    ballast_trial_builder_get_metric (self->builder, index)->description = g_utf8_make_valid (metric->description, -1);
  ballast_cube_values_add_metric (self->values, source);
}

static gboolean
is_stored (const BallastCubeMetric *metric)
{
  return g_strv_contains ((const char *const[]){ "", "EXCLUSIVE", "INCLUSIVE", "SIMPLE", NULL }, metric->type);
}

/*
 * Cube adds nothing up for a simple metric. Score-P calls all thread tuples exclusive, though those of the time and of
 * counters are inclusive. Nothing tells its counters from a program's own metrics, so neither are added up.
 */
static void
choose_side (Reader *self, const BallastCubeMetric *metric, BallastCubeSource *source)
{
  gboolean is_in_doubt = self->has_thread_tuples && g_str_equal (metric->data_type, "TAU_ATOMIC") &&
                         source->field.suffix == NULL && !g_str_equal (metric->name, "visits") &&
                         !g_str_equal (metric->name, "hits") && !g_str_equal (metric->unit, "bytes");

  if (is_in_doubt && g_str_equal (metric->name, "time"))
    source->is_inclusive = TRUE;
  else if (is_in_doubt || g_str_equal (metric->type, "SIMPLE"))
    source->combine = BALLAST_COMBINE_NONE;
  else
    source->is_inclusive = g_str_equal (metric->type, "INCLUSIVE");
}

static gboolean
read_metric (Reader *self, const BallastCubeMetric *metric, GError **error)
{
  BallastCubeField fields[BALLAST_CUBE_MAX_FIELDS];
  guint n_fields = ballast_cube_list_fields (metric->data_type, fields);
  const BallastCubeRows *rows = NULL;

  if (n_fields == 0 || !is_stored (metric))
    {
      g_ptr_array_add (self->skipped, (gpointer) metric->name);
      return TRUE;
    }
  if (ballast_cube_metric_has_members (metric, self->archive) &&
      (rows = ballast_cube_values_open_rows (self->values, metric, fields->value_size, error)) == NULL)
    return FALSE;

  for (guint i = 0; i < n_fields; i++)
    {
      BallastCubeSource source = { rows, fields[i], fields[i].combine };

      if (source.combine == BALLAST_COMBINE_SUM)
        choose_side (self, metric, &source);
      if (!g_str_equal (metric->name, "visits") || source.combine != BALLAST_COMBINE_SUM || source.field.suffix != NULL)
        add_metric (self, metric, &source);
      else
        self->calls = source;
    }
  return TRUE;
}

/* Before any is opened, as each then takes memory for every call path. */
static gboolean
check_metrics (Reader *self, GError **error)
{
  for (guint i = 0; i < self->anchor->metrics->len; i++)
    {
      const BallastCubeMetric *metric = &g_array_index (self->anchor->metrics, BallastCubeMetric, i);
      BallastCubeField fields[BALLAST_CUBE_MAX_FIELDS];
      guint n_fields = ballast_cube_list_fields (metric->data_type, fields);

      if (metric->is_ghost || n_fields == 0 || !is_stored (metric) ||
          !ballast_cube_metric_has_members (metric, self->archive))
        continue;
      self->n_with_rows += n_fields;
      if (!check_size (self, fields->value_size, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_metrics (Reader *self, GError **error)
{
  if (!check_metrics (self, error))
    return FALSE;
  for (guint i = 0; i < self->anchor->metrics->len; i++)
    {
      const BallastCubeMetric *metric = &g_array_index (self->anchor->metrics, BallastCubeMetric, i);

      if (!metric->is_ghost && !read_metric (self, metric, error))
        return FALSE;
    }
  if (self->n_with_rows == 0)
    return ballast_fail (error, _ ("The profile holds no timer with values."));

  ballast_cube_values_set_calls (self->values, &self->calls);
  ballast_trial_builder_set_has_calls (self->builder, self->calls.rows != NULL);

  /* A trial needs a metric to show. */
  if (self->calls.rows != NULL && self->n_with_rows == 1)
    add_metric (self, &(BallastCubeMetric){ .name = "visits", .unit = "count", .description = "" }, &self->calls);

  g_autofree char *skipped = ballast_list_names (self->skipped);

  if (self->skipped->len > 0)
    ballast_trial_builder_add_notice (
        self->builder, _ ("Metrics that Cube computes by a formula, or that are no plain numbers, were left out: %s"),
        skipped);
  return TRUE;
}

gboolean
ballast_cube_add_metrics (BallastCubeArchive *archive, const BallastCubeAnchor *anchor, BallastCubeValues *values,
                          BallastTrialBuilder *builder, GError **error)
{
  g_autoptr (GPtrArray) skipped = g_ptr_array_new ();
  Reader self = { builder, archive, anchor, values, skipped, .has_thread_tuples = has_thread_tuples (anchor) };

  return read_metrics (&self, error);
}
