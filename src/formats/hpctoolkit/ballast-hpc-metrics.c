#include "formats/hpctoolkit/ballast-hpc-metrics-private.h"

#include "formats/hpctoolkit/ballast-hpc-formulas-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

#define MAX_DECIMALS 12
#define INCLUSIVE BALLAST_QUANTITY_INCLUSIVE
#define EXCLUSIVE BALLAST_QUANTITY_EXCLUSIVE

static void
column_free (gpointer data)
{
  BallastHpcColumn *column = data;

  g_free (column->title);
  g_free (column->name);
  g_free (column->description);
  g_free (column->view);
  g_free (column->finalize);
  g_free (column->formula_text);
  g_free (column);
}

BallastHpcMetrics *
ballast_hpc_metrics_new (void)
{
  BallastHpcMetrics *self = g_new0 (BallastHpcMetrics, 1);

  self->columns = g_ptr_array_new_with_free_func (column_free);
  self->by_id = g_hash_table_new (NULL, NULL);
  self->stored = g_array_new (FALSE, FALSE, sizeof (BallastHpcStored));
  return self;
}

void
ballast_hpc_metrics_free (BallastHpcMetrics *self)
{
  g_ptr_array_unref (self->columns);
  g_hash_table_unref (self->by_id);
  g_array_unref (self->stored);
  g_free (self);
}

guint
ballast_hpc_metrics_find_id (const BallastHpcMetrics *self, guint id)
{
  return ballast_index_table_lookup (self->by_id, GUINT_TO_POINTER (id));
}

BallastHpcColumn *
ballast_hpc_metrics_add_column (BallastHpcMetrics *self, guint id, const char *name, guint side, GError **error)
{
  if (self->columns->len == BALLAST_HPC_MAX_COLUMNS)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("There are more than %'u columns of metrics."),
                   BALLAST_HPC_MAX_COLUMNS);
      return NULL;
    }
  if (ballast_hpc_metrics_find_id (self, id) != BALLAST_NONE)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("Two metrics have the id %u."), id);
      return NULL;
    }

  BallastHpcColumn *column = g_new (BallastHpcColumn, 1);

  *column = (BallastHpcColumn){
    .title = g_strdup (name),
    .name = g_strdup (name),
    .id = id,
    .partner = BALLAST_NONE,
    .order = BALLAST_NONE,
    .side = side,
    .kind = BALLAST_HPC_FINAL,
    .show = BALLAST_HPC_SHOW,
    .has_share = TRUE,
    .decimals = -1,
    .scale = 1,
    .halves = { BALLAST_NONE, BALLAST_NONE },
    .stored = BALLAST_NONE,
    .statistic_of = BALLAST_NONE,
  };
  ballast_index_table_insert (self->by_id, GUINT_TO_POINTER (id), self->columns->len);
  g_ptr_array_add (self->columns, column);
  return column;
}

int
ballast_hpc_count_decimals (const char *format)
{
  const char *at = format != NULL ? strchr (format, '%') : NULL;

  while (at != NULL && at[1] == '%')
    at = strchr (at + 2, '%');
  if (at == NULL)
    return -1;

  at += 1 + strspn (at + 1, "#0-+ ',123456789");
  if (*at != '.')
    return -1;

  char *end = NULL;
  guint64 decimals = g_ascii_strtoull (at + 1, &end, 10);

  return g_ascii_tolower (end[*end == 'l']) == 'f' && decimals <= MAX_DECIMALS ? (int) decimals : -1;
}

static gboolean
is_average (BallastHpcRole role)
{
  return role == BALLAST_HPC_MEAN || role == BALLAST_HPC_DEVIATION || role == BALLAST_HPC_VARIATION;
}

const char *
ballast_hpc_column_get_formula (const BallastHpcColumn *self)
{
  if (self->view != NULL)
    return self->view;

  /* Means and deviations are the views' business, which take them from the sums. */
  if (self->kind == BALLAST_HPC_DERIVED || (self->kind == BALLAST_HPC_ACCUMULATOR && !is_average (self->role)))
    return self->finalize;
  return NULL;
}

gboolean
ballast_hpc_column_holds_sum (const BallastHpcColumn *self)
{
  return self->combine == BALLAST_COMBINE_SUM &&
         (self->role == BALLAST_HPC_SUM || (self->kind == BALLAST_HPC_ACCUMULATOR && is_average (self->role)));
}

static gboolean
try_to_pair (BallastHpcMetrics *self, guint position, guint other_position)
{
  if (other_position == BALLAST_NONE)
    return FALSE;

  BallastHpcColumn *column = ballast_hpc_metrics_get_column (self, position);
  BallastHpcColumn *other = ballast_hpc_metrics_get_column (self, other_position);

  if (column->side + other->side != INCLUSIVE + EXCLUSIVE || column->role != other->role ||
      column->halves[other->side] != BALLAST_NONE || other->halves[column->side] != BALLAST_NONE)
    return FALSE;

  column->halves[other->side] = other_position;
  other->halves[column->side] = position;
  return TRUE;
}

static void
pair_columns (BallastHpcMetrics *self)
{
  g_autoptr (GHashTable) unpaired = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->columns->len; i++)
    {
      BallastHpcColumn *column = ballast_hpc_metrics_get_column (self, i);

      if (column->side != BALLAST_HPC_BOTH_SIDES)
        column->halves[column->side] = i;
      else if (ballast_hpc_column_get_formula (column) != NULL || (column->kind == BALLAST_HPC_RAW && !self->is_flat))
        column->halves[INCLUSIVE] = column->halves[EXCLUSIVE] = i;
      else
        column->halves[self->is_flat ? EXCLUSIVE : INCLUSIVE] = i;
    }

  for (guint i = 0; i < self->columns->len; i++)
    try_to_pair (self, i, ballast_hpc_metrics_find_id (self, ballast_hpc_metrics_get_column (self, i)->partner));

  for (guint i = 0; i < self->columns->len; i++)
    {
      const BallastHpcColumn *column = ballast_hpc_metrics_get_column (self, i);

      if (column->side != BALLAST_HPC_BOTH_SIDES && column->halves[!column->side] == BALLAST_NONE &&
          !try_to_pair (self, i, ballast_index_table_lookup (unpaired, column->title)))
        ballast_index_table_insert (unpaired, column->title, i);
    }
}

/* The half that speaks for a pair. */
static guint
get_leader (const BallastHpcColumn *column)
{
  return column->halves[column->halves[INCLUSIVE] != BALLAST_NONE ? INCLUSIVE : EXCLUSIVE];
}

/* Finds the one pair of each name that holds its sums, and makes the others of that name its statistics. */
static void
attach_statistics (BallastHpcMetrics *self)
{
  g_autoptr (GHashTable) sums = g_hash_table_new (g_str_hash, g_str_equal);

  for (BallastHpcRole role = BALLAST_HPC_SUM; role <= BALLAST_HPC_VARIATION; role++)
    for (guint i = 0; i < self->columns->len; i++)
      {
        const BallastHpcColumn *column = ballast_hpc_metrics_get_column (self, i);

        if (column->role == role && get_leader (column) == i && ballast_hpc_column_holds_sum (column) &&
            ballast_hpc_column_get_formula (column) == NULL && !g_hash_table_contains (sums, column->name))
          ballast_index_table_insert (sums, column->name, i);
      }

  for (guint i = 0; i < self->columns->len; i++)
    {
      BallastHpcColumn *column = ballast_hpc_metrics_get_column (self, i);
      const BallastHpcColumn *leader = ballast_hpc_metrics_get_column (self, get_leader (column));
      guint sum = ballast_index_table_lookup (sums, leader->name);

      if (column->role != BALLAST_HPC_SUM && column->kind != BALLAST_HPC_RAW && sum != get_leader (column) &&
          ballast_hpc_column_get_formula (leader) == NULL)
        column->statistic_of = sum;
    }
}

static BallastHpcStored *
append_stored (BallastHpcMetrics *self)
{
  BallastHpcStored stored;

  G_STATIC_ASSERT (BALLAST_NONE == 0xffffffffU);
  memset (&stored, 0xff, sizeof stored);
  g_array_append_val (self->stored, stored);
  return &g_array_index (self->stored, BallastHpcStored, self->stored->len - 1);
}

static void
store_pair (BallastHpcMetrics *self, const BallastHpcColumn *column)
{
  BallastHpcStored *stored = append_stored (self);
  guint leader = get_leader (column);

  for (guint side = 0; side < 2; side++)
    if (column->halves[side] != BALLAST_NONE)
      {
        stored->values[side] = column->halves[side];
        ballast_hpc_metrics_get_column (self, column->halves[side])->stored = self->stored->len - 1;
      }

  /* Both sides of a raw metric are computed from one column's statements. */
  if (ballast_hpc_metrics_get_column (self, leader)->kind == BALLAST_HPC_RAW && !self->is_flat)
    stored->values[INCLUSIVE] = stored->values[EXCLUSIVE] = leader;
}

guint
ballast_hpc_metrics_ensure_stored (BallastHpcMetrics *self, BallastTrialBuilder *builder, guint position)
{
  const BallastHpcColumn *column = ballast_hpc_metrics_get_column (self, position);

  if (column->stored == BALLAST_NONE)
    {
      ballast_trial_builder_add_operand_metric (builder, column->title, column->combine);
      store_pair (self, column);
    }
  return column->stored;
}

guint
ballast_hpc_metrics_get_source (const BallastHpcMetrics *self, guint trial_column)
{
  if (trial_column < BALLAST_COLUMN_FIRST_METRIC)
    return BALLAST_NONE;
  return g_array_index (self->stored, BallastHpcStored, ballast_column_get_metric (trial_column))
      .values[ballast_column_get_quantity (trial_column)];
}

static char *
dup_unit (const char *name)
{
  const char *open = g_strrstr (name, " (");
  const char *close = open != NULL ? strchr (open, ')') : NULL;

  return close != NULL && close > open + 2 ? g_strndup (open + 2, close - open - 2) : g_strdup ("count");
}

/* A statistic that stands alone keeps its suffix where the bare name would mislead, or is taken. */
static char *
choose_name (const BallastHpcColumn *column, GHashTable *uses)
{
  gboolean keeps_suffix =
      is_average (column->role) && (column->kind != BALLAST_HPC_ACCUMULATOR || column->view != NULL);
  char *name = keeps_suffix || g_hash_table_contains (uses, column->name) ? column->title : column->name;
  guint n_uses = GPOINTER_TO_UINT (g_hash_table_lookup (uses, name)) + 1;

  g_hash_table_insert (uses, name, GUINT_TO_POINTER (n_uses));
  return n_uses == 1 ? g_strdup (name) : g_strdup_printf ("%s #%u", name, n_uses);
}

static void
describe_metric (BallastHpcMetrics *self, BallastMetric *metric, const BallastHpcColumn *leader)
{
  static const BallastHpcShow shows[] = {
    [INCLUSIVE] = BALLAST_HPC_SHOW_INCLUSIVE, [EXCLUSIVE] = BALLAST_HPC_SHOW_EXCLUSIVE
  };
  static const BallastMetricFlags hides[] = {
    [INCLUSIVE] = BALLAST_METRIC_HIDES_INCLUSIVE, [EXCLUSIVE] = BALLAST_METRIC_HIDES_EXCLUSIVE
  };
  gboolean has_both_sides = leader->kind == BALLAST_HPC_RAW && !self->is_flat && leader->view == NULL;

  for (guint side = 0; side < 2; side++)
    {
      const BallastHpcColumn *half = has_both_sides ? leader : NULL;

      if (leader->halves[side] != BALLAST_NONE)
        half = ballast_hpc_metrics_get_column (self, leader->halves[side]);

      /* In the $n of a mean, a user does not expect a sum. */
      metric->ids[side] = half != NULL && (half->role == BALLAST_HPC_SUM || !ballast_hpc_column_holds_sum (half))
                              ? half->id
                              : BALLAST_NONE;
      if (half == NULL || (half->show != BALLAST_HPC_SHOW && half->show != shows[side]))
        metric->flags |= hides[side];
    }

  if (!leader->has_share && (leader->role == BALLAST_HPC_SUM || !ballast_hpc_column_holds_sum (leader)))
    metric->flags |= BALLAST_METRIC_NO_SHARE;
  if (leader->description != NULL && *leader->description != '\0' && !g_str_equal (leader->description, leader->name))
    metric->description = g_utf8_make_valid (leader->description, -1);
  metric->decimals = leader->decimals;
}

static gboolean
is_listed (BallastHpcMetrics *self, const BallastHpcColumn *leader)
{
  if (leader->statistic_of != BALLAST_NONE || leader->role >= BALLAST_HPC_SQUARES)
    return FALSE;
  for (guint side = 0; side < 2; side++)
    if (leader->halves[side] != BALLAST_NONE &&
        ballast_hpc_metrics_get_column (self, leader->halves[side])->show != BALLAST_HPC_SHOW_NEVER)
      return TRUE;
  return FALSE;
}

static void
record_statistics (BallastHpcMetrics *self)
{
  for (guint i = 0; i < self->columns->len; i++)
    {
      const BallastHpcColumn *column = ballast_hpc_metrics_get_column (self, i);
      guint metric = column->statistic_of != BALLAST_NONE
                         ? ballast_hpc_metrics_get_column (self, column->statistic_of)->stored
                         : BALLAST_NONE;

      if (metric != BALLAST_NONE)
        g_array_index (self->stored, BallastHpcStored, metric)
            .statistics[column->role][column->halves[EXCLUSIVE] == i] = i;
    }
}

void
ballast_hpc_metrics_add_to_trial (BallastHpcMetrics *self, BallastTrialBuilder *builder)
{
  g_autoptr (GHashTable) uses = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) leaders = ballast_index_array_new ();

  pair_columns (self);
  attach_statistics (self);

  for (guint i = 0; i < self->columns->len; i++)
    {
      const BallastHpcColumn *column = ballast_hpc_metrics_get_column (self, i);

      if (get_leader (column) != i || !is_listed (self, column))
        continue;

      gboolean is_formula = ballast_hpc_column_get_formula (column) != NULL;
      g_autofree char *name = choose_name (column, uses);
      g_autofree char *unit = dup_unit (column->name);
      guint metric = ballast_trial_builder_add_metric (builder, name, unit,
                                                       is_formula ? BALLAST_COMBINE_FORMULA : column->combine);

      describe_metric (self, ballast_trial_builder_get_metric (builder, metric), column);
      ballast_index_array_add (leaders, i);
      if (is_formula)
        append_stored (self);
      else
        store_pair (self, column);
    }

  /* Every view needs a metric, even one whose cells are all empty. */
  if (leaders->len == 0)
    {
      ballast_trial_builder_add_metric (builder, "(no metric)", "", BALLAST_COMBINE_SUM);
      ballast_trial_builder_add_notice (builder, "%s", _ ("The database has no metrics, so its rows have no values."));
      append_stored (self);
    }

  record_statistics (self);
  ballast_hpc_compile_formulas (self, leaders, builder);
}
