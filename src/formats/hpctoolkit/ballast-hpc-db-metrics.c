#include "formats/hpctoolkit/ballast-hpc-db-metrics-private.h"

#include "formats/hpctoolkit/ballast-hpc-taxonomy-private.h"

#define INCLUSIVE BALLAST_QUANTITY_INCLUSIVE
#define EXCLUSIVE BALLAST_QUANTITY_EXCLUSIVE
#define ACCUMULATOR_MARK "_ACUMU"

typedef enum
{
  SCOPE_EXECUTION,
  SCOPE_FUNCTION,
  SCOPE_LEXICAL,
  SCOPE_OTHER,
} Scope;

typedef struct
{
  const char *name;
  BallastHpcValueIds ids[SCOPE_OTHER + 1];
  guint column_ids[2];
  gboolean is_added;
} Measured;

typedef struct
{
  BallastHpcDbFile *meta;
  BallastHpcMetrics *metrics;
  GArray *measured;
  GHashTable *by_name;
  GHashTable *computed; /* names */
  GArray *value_ids;    /* by position among the columns */
  guint next_id;
  guint64 records_left; /* arrays that overlap must not take for ever */
} Reader;

static gboolean
read_scope (Reader *self, const guint8 *pointer, Scope *scope, GError **error)
{
  static const char *const names[] = { "execution", "function", "lex_aware" };
  const guint8 *record = ballast_hpc_db_file_get (self->meta, ballast_hpc_u64 (pointer), 8, error);
  const char *name =
      record != NULL ? ballast_hpc_db_file_get_string (self->meta, ballast_hpc_u64 (record), error) : NULL;

  if (name == NULL)
    return FALSE;
  if (self->records_left-- == 0)
    return ballast_hpc_db_file_fail (self->meta, ballast_hpc_u64 (pointer), error);

  *scope = 0;
  while (*scope < SCOPE_OTHER && !g_str_equal (name, names[*scope]))
    (*scope)++;
  return TRUE;
}

static gboolean
read_measured (Reader *self, const guint8 *section, const guint8 *record, GError **error)
{
  Measured metric = { ballast_hpc_db_file_get_string (self->meta, ballast_hpc_u64 (record), error) };
  BallastHpcArray instances;
  BallastHpcArray summaries;
  Scope scope = SCOPE_OTHER;

  if (metric.name == NULL ||
      !ballast_hpc_db_file_get_array (self->meta, ballast_hpc_u64 (record + 0x08), ballast_hpc_u16 (record + 0x18),
                                      section[0x0d], 0x0a, &instances, error) ||
      !ballast_hpc_db_file_get_array (self->meta, ballast_hpc_u64 (record + 0x10), ballast_hpc_u16 (record + 0x1a),
                                      section[0x0e], 0x14, &summaries, error))
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (metric.ids); i++)
    metric.ids[i] = (BallastHpcValueIds){ BALLAST_NONE, BALLAST_NONE };

  for (guint i = 0; i < instances.count; i++)
    {
      if (!read_scope (self, ballast_hpc_array_at (&instances, i), &scope, error))
        return FALSE;
      metric.ids[scope].in_threads = ballast_hpc_u16 (ballast_hpc_array_at (&instances, i) + 0x08);
    }

  for (guint i = 0; i < summaries.count; i++)
    {
      const guint8 *summary = ballast_hpc_array_at (&summaries, i);
      const char *formula = ballast_hpc_db_file_get_string (self->meta, ballast_hpc_u64 (summary + 0x08), error);
      guint id = ballast_hpc_u16 (summary + 0x12);

      if (formula == NULL || !read_scope (self, summary, &scope, error))
        return FALSE;
      if (g_str_equal (formula, "$$") && summary[0x10] == 0)
        metric.ids[scope].in_summary = id;
      self->next_id = MAX (self->next_id, id + 1);
    }

  g_array_append_val (self->measured, metric);
  return TRUE;
}

static gboolean
read_all_measured (Reader *self, GError **error)
{
  const guint8 *section = ballast_hpc_db_file_get_section (self->meta, 0x30, 0x0f, error);
  BallastHpcArray records;

  if (section == NULL ||
      !ballast_hpc_db_file_get_array (self->meta, ballast_hpc_u64 (section), ballast_hpc_u32 (section + 0x08),
                                      section[0x0c], 0x1c, &records, error))
    return FALSE;
  for (guint64 i = 0; i < records.count; i++)
    if (!read_measured (self, section, ballast_hpc_array_at (&records, i), error))
      return FALSE;

  /* hpcviewer's $n is the id of the sum. Its exclusive column is the one that knows of loops, where there is one. */
  for (guint i = 0; i < self->measured->len; i++)
    {
      Measured *metric = &g_array_index (self->measured, Measured, i);
      Scope shown[] = {
        [INCLUSIVE] = SCOPE_EXECUTION,
        [EXCLUSIVE] = metric->ids[SCOPE_LEXICAL].in_summary != BALLAST_NONE ? SCOPE_LEXICAL : SCOPE_FUNCTION,
      };

      g_hash_table_insert (self->by_name, (gpointer) metric->name, metric);
      for (guint side = 0; side < 2; side++)
        {
          guint id = metric->ids[shown[side]].in_summary;

          metric->column_ids[side] = id != BALLAST_NONE ? id : self->next_id++;
        }
    }
  return TRUE;
}

static Measured *
find_measured (Reader *self, const char *name)
{
  return g_hash_table_lookup (self->by_name, name);
}

static guint
find_input (const char *name, guint side, gpointer data)
{
  const Measured *metric = find_measured (data, name);

  return metric != NULL ? metric->column_ids[side] : BALLAST_NONE;
}

static BallastHpcColumn *
add_column (Reader *self, guint id, guint side, const BallastHpcEntry *entry, BallastHpcValueIds ids, GError **error)
{
  BallastHpcColumn *column = ballast_hpc_metrics_add_column (self->metrics, id, entry->name, side, error);

  if (column == NULL)
    return NULL;
  column->description = g_strdup (entry->description);
  column->show = entry->show;
  column->has_share = entry->has_share;
  column->decimals = entry->decimals;
  g_array_append_val (self->value_ids, ids);
  return column;
}

static gboolean
add_measured (Reader *self, Measured *metric, const BallastHpcEntry *entry, GError **error)
{
  for (guint side = 0; side < 2 && !metric->is_added; side++)
    if (add_column (self, metric->column_ids[side], side, entry,
                    metric->ids[side == INCLUSIVE ? SCOPE_EXECUTION : SCOPE_FUNCTION], error) == NULL)
      return FALSE;
  metric->is_added = TRUE;
  return TRUE;
}

static gboolean
add_computed (Reader *self, const BallastHpcEntry *entry, GError **error)
{
  g_hash_table_add (self->computed, g_strdup (entry->name));
  for (guint side = 0; side < 2; side++)
    if (entry->formulas[side] != NULL)
      {
        BallastHpcColumn *column =
            add_column (self, self->next_id++, side, entry, (BallastHpcValueIds){ BALLAST_NONE, BALLAST_NONE }, error);

        if (column == NULL)
          return FALSE;
        column->view = g_strdup (entry->formulas[side]);
        column->formula_text = g_strdup (entry->formula_text);
      }
  return TRUE;
}

/* The database may have it with a unit. */
static gboolean
has_metric (Reader *self, const char *name)
{
  g_autofree char *in_bytes = g_strconcat (name, " (B)", NULL);

  return find_measured (self, name) != NULL || g_hash_table_contains (self->computed, name) ||
         find_measured (self, in_bytes) != NULL || g_hash_table_contains (self->computed, in_bytes);
}

static gboolean
add_kernel_ratio (Reader *self, const char *name, const char *factor, const Measured *dividend,
                  const char *divisor_name, GError **error)
{
  const Measured *divisor = find_measured (self, divisor_name);

  if (dividend == NULL || divisor == NULL || has_metric (self, name))
    return TRUE;

  g_autofree char *formula =
      g_strdup_printf ("%s$%u / $%u", factor, dividend->column_ids[EXCLUSIVE], divisor->column_ids[EXCLUSIVE]);
  g_autofree char *text = g_strdup_printf ("%s{%s} / {%s}", factor, dividend->name, divisor->name);
  BallastHpcEntry entry = { (char *) name, .formulas[EXCLUSIVE] = formula, .formula_text = text,
                            .show = BALLAST_HPC_SHOW, .decimals = -1 };

  return add_computed (self, &entry, error);
}

/* A GPU kernel's properties are stored as sums over its launches. Early databases do not say how to divide them. */
static gboolean
add_kernel_ratios (Reader *self, GError **error)
{
  for (guint i = 0; i < self->measured->len; i++)
    {
      const Measured *metric = &g_array_index (self->measured, Measured, i);
      g_autoptr (GString) name = g_string_new (metric->name);

      if (g_str_has_prefix (name->str, "GKER:") && g_string_replace (name, ACCUMULATOR_MARK, "", 1) > 0 &&
          !add_kernel_ratio (self, name->str, "", metric, "GKER:COUNT", error))
        return FALSE;
    }
  return add_kernel_ratio (self, "GKER:OCC_THR", "100 * ", find_measured (self, "GKER:FGP_ACT" ACCUMULATOR_MARK),
                           "GKER:FGP_MAX" ACCUMULATOR_MARK, error);
}

typedef enum
{
  PLACE_FIRST,
  PLACE_GPU_TOTAL,
  PLACE_GPU_PART,
  N_PLACES,
} Place;

/* meta.db's order is arbitrary, and the first time becomes the default: that must not be one part of the GPU's. */
static Place
choose_place (Reader *self, const Measured *metric)
{
  const Measured *total = find_measured (self, "GPUOP (sec)");

  if (total == NULL || metric->name[0] != 'G')
    return PLACE_FIRST;
  return metric == total ? PLACE_GPU_TOTAL : PLACE_GPU_PART;
}

static gboolean
add_columns (Reader *self, const GArray *entries, GError **error)
{
  for (guint i = 0; i < entries->len; i++)
    {
      const BallastHpcEntry *entry = &g_array_index (entries, BallastHpcEntry, i);
      Measured *metric = entry->is_computed ? NULL : find_measured (self, entry->name);

      if (!(metric != NULL ? add_measured (self, metric, entry, error) : add_computed (self, entry, error)))
        return FALSE;
    }

  for (Place place = 0; place < N_PLACES; place++)
    for (guint i = 0; i < self->measured->len; i++)
      {
        Measured *metric = &g_array_index (self->measured, Measured, i);
        BallastHpcEntry entry = { (char *) metric->name, .has_share = TRUE, .decimals = -1 };

        if (strstr (metric->name, ACCUMULATOR_MARK) != NULL || g_hash_table_contains (self->computed, metric->name))
          entry.show = BALLAST_HPC_SHOW_NEVER;
        else
          entry.show = entries->len > 0 ? BALLAST_HPC_SHOW_LATER : BALLAST_HPC_SHOW;
        if (choose_place (self, metric) == place && !add_measured (self, metric, &entry, error))
          return FALSE;
      }
  return add_kernel_ratios (self, error);
}

GArray *
ballast_hpc_db_read_metrics (BallastHpcDbFile *meta, const char *folder, BallastTrialBuilder *builder, GError **error)
{
  g_autoptr (BallastHpcMetrics) metrics = ballast_hpc_metrics_new ();
  g_autoptr (GArray) measured = g_array_new (FALSE, FALSE, sizeof (Measured));
  g_autoptr (GArray) value_ids = g_array_new (FALSE, FALSE, sizeof (BallastHpcValueIds));
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) computed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reader self = {
    meta, metrics, measured, by_name, computed, value_ids, .records_left = ballast_hpc_db_file_get_size (meta) / 8
  };

  if (!read_all_measured (&self, error))
    return NULL;

  g_autofree char *path = g_build_filename (folder, "metrics", "default.yaml", NULL);
  g_autoptr (GArray) entries = ballast_hpc_taxonomy_read (path, find_input, &self, builder);

  if (!add_columns (&self, entries, error))
    {
      g_prefix_error (error, "meta.db: ");
      return NULL;
    }
  ballast_hpc_metrics_add_to_trial (metrics, builder);

  GArray *by_column = g_array_new (FALSE, FALSE, sizeof (BallastHpcValueIds));

  for (guint column = 0; column < ballast_column_count (metrics->stored->len); column++)
    {
      guint position = ballast_hpc_metrics_get_source (metrics, column);
      BallastHpcValueIds none = { BALLAST_NONE, BALLAST_NONE };

      g_array_append_vals (
          by_column, position != BALLAST_NONE ? &g_array_index (value_ids, BallastHpcValueIds, position) : &none, 1);
    }
  return by_column;
}
