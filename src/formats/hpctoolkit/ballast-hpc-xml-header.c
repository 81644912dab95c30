#include "formats/hpctoolkit/ballast-hpc-xml-header-private.h"

#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>

static void
clear_thread_column (gpointer data)
{
  BallastHpcThreadColumn *column = data;

  g_free (column->name);
  g_free (column->glob);
}

BallastHpcXmlHeader *
ballast_hpc_xml_header_new (BallastTrialBuilder *builder)
{
  BallastHpcXmlHeader *self = g_new0 (BallastHpcXmlHeader, 1);

  self->code = ballast_hpc_code_new (builder);
  self->metrics = ballast_hpc_metrics_new ();
  self->thread_columns = g_array_new (FALSE, FALSE, sizeof (BallastHpcThreadColumn));
  g_array_set_clear_func (self->thread_columns, clear_thread_column);
  for (guint i = 0; i < BALLAST_HPC_N_TABLES; i++)
    self->tables[i] = g_hash_table_new (NULL, NULL);
  self->marks = g_hash_table_new (NULL, NULL);
  return self;
}

void
ballast_hpc_xml_header_free (BallastHpcXmlHeader *self)
{
  ballast_hpc_code_free (self->code);
  ballast_hpc_metrics_free (self->metrics);
  g_array_unref (self->thread_columns);
  for (guint i = 0; i < BALLAST_HPC_N_TABLES; i++)
    g_hash_table_unref (self->tables[i]);
  g_hash_table_unref (self->marks);
  g_free (self);
}

static const char *
intern (BallastHpcXmlHeader *self, BallastHpcTable table, const char *text)
{
  return table == BALLAST_HPC_PROCEDURES ? ballast_hpc_code_intern_name (self->code, text)
                                         : ballast_hpc_code_intern_path (self->code, text);
}

const char *
ballast_hpc_xml_header_look_up (BallastHpcXmlHeader *self, BallastHpcTable table, BallastXml *xml,
                                const char *attribute, const char *absent)
{
  guint id = ballast_xml_get_index (xml, attribute, BALLAST_NONE);
  gpointer known = NULL;

  if (id != BALLAST_NONE && g_hash_table_lookup_extended (self->tables[table], GUINT_TO_POINTER (id), NULL, &known))
    return known;

  const char *text = ballast_xml_get_attribute (xml, attribute);

  return text != NULL ? intern (self, table, text) : absent;
}

static void
add_table_entry (BallastHpcXmlHeader *self, BallastHpcTable table, BallastXml *xml)
{
  gpointer text = (gpointer) intern (self, table, ballast_xml_get_attribute (xml, "n"));
  guint mark = table == BALLAST_HPC_PROCEDURES ? ballast_xml_get_index (xml, "f", 0) : 0;

  g_hash_table_insert (self->tables[table], GUINT_TO_POINTER (ballast_xml_get_index (xml, "i", BALLAST_NONE)), text);
  if (mark != 0)
    g_hash_table_insert (self->marks, text, GUINT_TO_POINTER (mark));
}

static gboolean
has_value (BallastXml *xml, const char *attribute, const char *value)
{
  return g_strcmp0 (ballast_xml_get_attribute (xml, attribute), value) == 0;
}

static gboolean
remove_suffix (char *text, const char *suffix)
{
  if (!g_str_has_suffix (text, suffix))
    return FALSE;
  text[strlen (text) - strlen (suffix)] = '\0';
  return TRUE;
}

/* The name without " (I)" or " (E)". */
static char *
read_title (BallastXml *xml, guint *side)
{
  const char *name = ballast_xml_get_attribute (xml, "n");
  char *title = g_strdup (name != NULL ? name : "");

  if (remove_suffix (title, " (I)"))
    *side = BALLAST_QUANTITY_INCLUSIVE;
  else
    *side = remove_suffix (title, " (E)") ? BALLAST_QUANTITY_EXCLUSIVE : BALLAST_HPC_BOTH_SIDES;

  if (has_value (xml, "t", "inclusive"))
    *side = BALLAST_QUANTITY_INCLUSIVE;
  else if (has_value (xml, "t", "exclusive"))
    *side = BALLAST_QUANTITY_EXCLUSIVE;
  return title;
}

static BallastHpcRole
remove_statistic (char *name)
{
  static const char *const suffixes[BALLAST_HPC_N_ROLES] = {
    ":Sum", ":Mean", ":StdDev", ":CfVar", ":Min", ":Max", ":accum2", ":num-src",
  };
  guint role = BALLAST_NONE;

  /* An operand's suffix follows that of its statistic. */
  for (guint i = BALLAST_HPC_N_ROLES; i-- > 0;)
    if (remove_suffix (name, suffixes[i]))
      {
        if (role == BALLAST_NONE)
          role = i;
        if (i < BALLAST_HPC_SQUARES)
          break;
      }
  return role != BALLAST_NONE ? role : BALLAST_HPC_SUM;
}

static gboolean
read_kind (BallastXml *xml, BallastHpcKind *kind, GError **error)
{
  static const char *const names[] = { "raw", "final", "derived-incr", "derived" };
  const char *name = ballast_xml_get_attribute (xml, "v");

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (name == NULL || g_str_equal (name, names[i]))
      {
        *kind = i;
        return TRUE;
      }
  return ballast_fail_at_line (error, ballast_xml_get_line (xml), _ ("“%s” is no known kind of metric."), name);
}

/* hpcprof wraps what a metric counts in words about one column's side and statistic, which are untrue of the others. */
static char *
read_description (BallastXml *xml)
{
  const char *text = ballast_xml_get_attribute (xml, "md");
  const char *quote = text != NULL && strstr (text, " over rank/thread of ") != NULL ? strchr (text, '\'') : NULL;

  if (quote == NULL || !g_str_has_suffix (quote + 1, "'"))
    return g_strdup (text);
  return g_strndup (quote + 1, strlen (quote + 1) - 1);
}

static gboolean
start_metric (BallastHpcXmlHeader *self, BallastXml *xml, GError **error)
{
  guint side = 0;
  g_autofree char *title = read_title (xml, &side);
  guint id = ballast_xml_get_index (xml, "i", self->metrics->columns->len);
  BallastHpcColumn *column = ballast_hpc_metrics_add_column (self->metrics, id, title, side, error);

  if (column == NULL || !read_kind (xml, &column->kind, error))
    return FALSE;

  column->role = remove_statistic (column->name);
  column->description = read_description (xml);
  column->partner = ballast_xml_get_index (xml, "partner", BALLAST_NONE);
  column->order = ballast_xml_get_index (xml, "o", BALLAST_NONE);
  column->show = ballast_xml_get_index (xml, "show", BALLAST_HPC_SHOW);
  column->has_share = ballast_xml_get_index (xml, "show-percent", 1) != 0;
  column->decimals = ballast_hpc_count_decimals (ballast_xml_get_attribute (xml, "fmt"));

  if (column->role == BALLAST_HPC_MIN || column->role == BALLAST_HPC_MAX)
    column->combine = column->role == BALLAST_HPC_MIN ? BALLAST_COMBINE_MIN : BALLAST_COMBINE_MAX;
  else if (column->kind == BALLAST_HPC_FINAL &&
           (column->role == BALLAST_HPC_DEVIATION || column->role == BALLAST_HPC_VARIATION))
    column->combine = BALLAST_COMBINE_NONE;

  self->open_column = column;
  self->period = 1;
  self->counts_events = FALSE;
  return TRUE;
}

/* The formula without blank space, and with "x" for the metric itself. */
static char *
abstract_formula (const char *formula, guint id)
{
  GString *text = g_string_new (NULL);

  for (const char *at = formula; *at != '\0';)
    {
      const char *after = at + 1;
      guint number = 0;

      if (*at == '$' && (*after == '$' ? (after++, TRUE) : ballast_scan_index (&after, &number) && number == id))
        g_string_append_c (text, 'x');
      else if (!g_ascii_isspace (*at))
        g_string_append_len (text, at, after - at);
      at = after;
    }
  return g_string_free (text, FALSE);
}

static BallastCombine
recognize_combine (const char *shape)
{
  if (g_str_equal (shape, "sum(x,x)") || g_str_equal (shape, "x+x"))
    return BALLAST_COMBINE_SUM;
  if (g_str_equal (shape, "min(x,x)"))
    return BALLAST_COMBINE_MIN;

  /* A value that is simply kept is the same on all scopes. */
  return g_str_equal (shape, "max(x,x)") || g_str_equal (shape, "x") ? BALLAST_COMBINE_MAX : BALLAST_COMBINE_NONE;
}

static void
read_formula (BallastHpcColumn *column, BallastXml *xml)
{
  g_autofree char *formula = g_strdup (ballast_xml_get_attribute (xml, "frm"));

  if (formula == NULL || *g_strstrip (formula) == '\0')
    return;

  g_autofree char *shape = abstract_formula (formula, column->id);
  gboolean is_accumulator = column->kind == BALLAST_HPC_ACCUMULATOR;
  char **target = has_value (xml, "t", "view") ? &column->view : &column->finalize;

  if (has_value (xml, "t", "combine"))
    {
      if (is_accumulator)
        column->combine = recognize_combine (shape);
    }
  else if (target == &column->view || !is_accumulator || !g_str_equal (shape, "x"))
    {
      g_free (*target);
      *target = g_steal_pointer (&formula);
    }
}

static void
read_setting (BallastHpcXmlHeader *self, BallastXml *xml)
{
  if (has_value (xml, "n", "units"))
    self->counts_events = has_value (xml, "v", "events");
  else if (has_value (xml, "n", "period"))
    self->period = ballast_xml_get_number (xml, "v");
}

static void
add_thread_column (BallastHpcXmlHeader *self, BallastXml *xml)
{
  const char *glob = ballast_xml_get_attribute (xml, "db-glob");
  BallastHpcThreadColumn column = { .glob = g_strdup (glob != NULL ? glob : "*") };

  column.name = read_title (xml, &column.side);
  column.position = ballast_xml_get_index (xml, "db-id", BALLAST_NONE);
  column.width = ballast_xml_get_index (xml, "db-num-metrics", 0);
  if (column.position < column.width && column.width <= BALLAST_HPC_MAX_COLUMNS)
    g_array_append_val (self->thread_columns, column);
  else
    clear_thread_column (&column);
}

gboolean
ballast_hpc_xml_header_start (BallastHpcXmlHeader *self, BallastXml *xml, const char *element, GError **error)
{
  if (g_str_equal (element, "Procedure"))
    add_table_entry (self, BALLAST_HPC_PROCEDURES, xml);
  else if (g_str_equal (element, "File"))
    add_table_entry (self, BALLAST_HPC_FILES, xml);
  else if (g_str_equal (element, "LoadModule"))
    add_table_entry (self, BALLAST_HPC_MODULES, xml);
  else if (g_str_equal (element, "Metric"))
    return start_metric (self, xml, error);
  else if (g_str_equal (element, "MetricDB"))
    add_thread_column (self, xml);
  else if (self->open_column != NULL && g_str_equal (element, "MetricFormula"))
    read_formula (self->open_column, xml);
  else if (self->open_column != NULL && g_str_equal (element, "NV"))
    read_setting (self, xml);
  return TRUE;
}

void
ballast_hpc_xml_header_end (BallastHpcXmlHeader *self, const char *element)
{
  BallastHpcColumn *column = self->open_column;

  if (column == NULL || !g_str_equal (element, "Metric"))
    return;

  /* A period of 0 says that there is none. One that is no number leaves the values unknown. */
  if (!self->counts_events && self->period != 0)
    column->scale = self->period;
  if (column->kind == BALLAST_HPC_DERIVED && ballast_hpc_column_get_formula (column) == NULL)
    column->kind = BALLAST_HPC_RAW;
  self->open_column = NULL;
}
