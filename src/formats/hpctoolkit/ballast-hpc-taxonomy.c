#include "formats/hpctoolkit/ballast-hpc-taxonomy-private.h"

#include "formats/ballast-input-private.h"
#include "formats/ballast-text-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <yaml.h>

/* libyaml's time grows with the square of the nesting and of the anchors. */
#define MAX_DEPTH 128

/* An alias can repeat a part of the file, or lead back into it. */
#define MAX_STEPS 20000000
#define MAX_MERGES 8
#define MAX_TEXT_SIZE (16 << 20)

typedef struct
{
  yaml_document_t *document;
  BallastHpcFindInput find_input;
  gpointer data;
  BallastTrialBuilder *builder;
  GArray *entries;
  gsize n_steps;
  gsize text_size;
} Taxonomy;

/* What is left to write of a formula: a node, or else text. */
typedef struct
{
  int node;
  const char *text;
} Piece;

typedef struct
{
  const char *own_name;
  GString *formula;
  GString *text;
  GArray *pieces;
  gboolean names_others;
  gboolean lacks_input;
} Writer;

static gboolean
is_exhausted (Taxonomy *self)
{
  return self->n_steps > MAX_STEPS || self->text_size > MAX_TEXT_SIZE;
}

static yaml_node_t *
get_node (Taxonomy *self, int index, yaml_node_type_t type)
{
  yaml_node_t *node = yaml_document_get_node (self->document, index);

  self->n_steps++;
  return node != NULL && node->type == type && !is_exhausted (self) ? node : NULL;
}

static const char *
get_text (Taxonomy *self, int index)
{
  yaml_node_t *node = get_node (self, index, YAML_SCALAR_NODE);

  return node != NULL ? (const char *) node->data.scalar.value : NULL;
}

static char *
dup_text (Taxonomy *self, int index)
{
  const char *text = get_text (self, index);

  self->text_size += text != NULL ? strlen (text) : 0;
  return g_strdup (text);
}

static const yaml_node_pair_t *
get_pairs (Taxonomy *self, int index, guint *n_pairs)
{
  yaml_node_t *node = get_node (self, index, YAML_MAPPING_NODE);

  *n_pairs = node != NULL ? node->data.mapping.pairs.top - node->data.mapping.pairs.start : 0;
  self->n_steps += *n_pairs;
  return node != NULL ? node->data.mapping.pairs.start : NULL;
}

static const int *
get_items (Taxonomy *self, int index, guint *n_items)
{
  yaml_node_t *node = get_node (self, index, YAML_SEQUENCE_NODE);

  *n_items = node != NULL ? node->data.sequence.items.top - node->data.sequence.items.start : 0;
  self->n_steps += *n_items;
  return node != NULL ? node->data.sequence.items.start : NULL;
}

/* The node of a key's value, or 0. What a mapping lacks, it takes from the one under "<<". */
static int
look_up (Taxonomy *self, int mapping, const char *key)
{
  for (guint n_merges = 0; n_merges < MAX_MERGES && mapping != 0; n_merges++)
    {
      guint n_pairs = 0;
      const yaml_node_pair_t *pairs = get_pairs (self, mapping, &n_pairs);

      mapping = 0;
      for (guint i = 0; i < n_pairs; i++)
        if (g_strcmp0 (get_text (self, pairs[i].key), key) == 0)
          return pairs[i].value;
        else if (g_strcmp0 (get_text (self, pairs[i].key), "<<") == 0)
          mapping = pairs[i].value;
    }
  return 0;
}

/* An absent key has the usual value. */
static gboolean
has_usual_value (Taxonomy *self, int mapping, const char *key, const char *usual)
{
  int value = look_up (self, mapping, key);

  return value == 0 || g_strcmp0 (get_text (self, value), usual) == 0;
}

static void
write_input (Taxonomy *self, Writer *writer, int input, const char *metric)
{
  guint side =
      has_usual_value (self, input, "scope", "execution") ? BALLAST_QUANTITY_INCLUSIVE : BALLAST_QUANTITY_EXCLUSIVE;
  guint id = self->find_input (metric, side, self->data);

  writer->names_others |= !g_str_equal (metric, writer->own_name);
  writer->lacks_input |= id == BALLAST_NONE || !has_usual_value (self, input, "formula", "$$") ||
                         !has_usual_value (self, input, "combine", "sum");
  g_string_append_printf (writer->formula, " $%u ", id);
  g_string_append_printf (writer->text, "{%s}", metric);
  self->text_size += strlen (metric) + 16;
}

static void
push_piece (Writer *writer, int node, const char *text)
{
  g_array_append_vals (writer->pieces, &(Piece){ node, text }, 1);
}

/* The pieces are a stack, so they go on from the last to the first. */
static void
push_list (Writer *writer, const char *before, const int *items, guint n_items, const char *between)
{
  push_piece (writer, 0, ")");
  for (guint i = n_items; i-- > 0;)
    {
      push_piece (writer, items[i], NULL);
      push_piece (writer, 0, i > 0 ? between : "(");
    }
  push_piece (writer, 0, before);
}

static void
push_call (Taxonomy *self, Writer *writer, const yaml_node_pair_t *call)
{
  static const char *const operators[][2] = {
    { "+", " + " }, { "-", " - " }, { "*", " * " }, { "/", " / " }, { "^", " ^ " }, { "prod", " * " },
  };
  const char *function = get_text (self, call->key);
  guint n_items = 0;
  const int *items = get_items (self, call->value, &n_items);

  if (function == NULL)
    function = "?";

  /* The greatest whole number below x is ceil(x) - 1, and the least above it floor(x) + 1. */
  if (g_str_equal (function, "strict floor") || g_str_equal (function, "strict ceil"))
    {
      push_piece (writer, 0, ")");
      push_list (writer, g_str_has_suffix (function, "floor") ? "(-1 + ceil" : "(1 + floor", items, n_items, ", ");
      return;
    }
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    if (g_str_equal (function, operators[i][0]))
      {
        push_list (writer, n_items == 1 && *function == '-' ? "-" : "", items, n_items, operators[i][1]);
        return;
      }
  push_list (writer, n_items == 1 && g_str_equal (function, "log") ? "ln" : function, items, n_items, ", ");
}

/* A formula is text, an input, a list that stands for brackets, or a function with its arguments. */
static void
write_formula (Taxonomy *self, Writer *writer, int root)
{
  push_piece (writer, root, NULL);
  while (writer->pieces->len > 0 && !is_exhausted (self))
    {
      Piece piece = g_array_index (writer->pieces, Piece, writer->pieces->len - 1);
      const char *text = piece.text != NULL ? piece.text : get_text (self, piece.node);
      const char *metric = get_text (self, look_up (self, piece.node, "metric"));
      guint n_items = 0;
      guint n_pairs = 0;
      const int *items = get_items (self, piece.node, &n_items);
      const yaml_node_pair_t *pairs = get_pairs (self, piece.node, &n_pairs);

      g_array_set_size (writer->pieces, writer->pieces->len - 1);
      self->text_size += n_items * sizeof (Piece);
      if (text != NULL)
        {
          g_string_append (writer->formula, text);
          g_string_append (writer->text, text);
          self->text_size += strlen (text);
        }
      else if (metric != NULL)
        write_input (self, writer, piece.node, metric);
      else if (n_pairs == 1)
        push_call (self, writer, pairs);
      else
        push_list (writer, "", items, n_items, " ");
    }
}

/* The variant that is of sums, which a ratio's one variant is too. */
static int
choose_variant (Taxonomy *self, int metric)
{
  int variants = look_up (self, metric, "variants");
  int sum = look_up (self, variants, "Sum");
  guint n_pairs = 0;
  const yaml_node_pair_t *pairs = get_pairs (self, variants, &n_pairs);

  return sum != 0 || n_pairs == 0 ? sum : pairs[0].value;
}

static gboolean
renders_share (Taxonomy *self, int variant)
{
  int render = look_up (self, variant, "render");
  guint n_items = 0;
  const int *items = get_items (self, render, &n_items);

  for (guint i = 0; i <= n_items; i++)
    {
      const char *text = get_text (self, i < n_items ? items[i] : render);

      if (text != NULL && g_str_has_prefix (text, "percent"))
        return TRUE;
    }
  return FALSE;
}

/* Returns FALSE if a formula needs more than the sums of metrics that the database has. */
static gboolean
read_formulas (Taxonomy *self, BallastHpcEntry *entry, int formulas)
{
  static const char *const sides[] = {
    [BALLAST_QUANTITY_INCLUSIVE] = "inclusive", [BALLAST_QUANTITY_EXCLUSIVE] = "exclusive"
  };
  gboolean lacks_input = FALSE;

  for (guint side = 0; side < 2; side++)
    {
      int root = look_up (self, formulas, sides[side]);
      int form = look_up (self, root, "standard");

      if (form == 0)
        form = look_up (self, root, "custom");
      if (root == 0)
        continue;

      g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
      Writer writer = { entry->name, g_string_new (NULL), g_string_new (NULL), pieces };

      write_formula (self, &writer, form != 0 ? form : root);
      entry->is_computed |= writer.names_others;
      lacks_input |= writer.lacks_input;
      entry->formulas[side] = g_string_free (writer.formula, FALSE);
      g_free (entry->formula_text);
      entry->formula_text = g_string_free (writer.text, FALSE);
    }
  return !lacks_input || (!entry->is_computed && self->find_input (entry->name, 0, self->data) != BALLAST_NONE);
}

static void
clear_entry (gpointer data)
{
  BallastHpcEntry *entry = data;

  g_free (entry->name);
  g_free (entry->description);
  g_free (entry->formulas[0]);
  g_free (entry->formulas[1]);
  g_free (entry->formula_text);
}

/* A metric that only groups others has a word in place of its formulas. */
static void
read_entry (Taxonomy *self, int metric)
{
  int variant = choose_variant (self, metric);
  int formulas = look_up (self, variant, "formula");
  int format = look_up (self, variant, "format");
  const char *visible = get_text (self, look_up (self, metric, "visible by default"));
  BallastHpcEntry entry = {
    .name = dup_text (self, look_up (self, metric, "name")),
    .description = dup_text (self, look_up (self, metric, "description")),
    .show = visible != NULL && g_ascii_strcasecmp (visible, "false") == 0 ? BALLAST_HPC_SHOW_LATER : BALLAST_HPC_SHOW,
    .decimals = ballast_hpc_count_decimals (get_text (self, format != 0 ? format : look_up (self, metric, "format"))),
  };

  if (entry.name != NULL && get_node (self, formulas, YAML_MAPPING_NODE) != NULL)
    {
      if (read_formulas (self, &entry, formulas))
        {
          entry.has_share =
              renders_share (self, variant) ||
              (!entry.is_computed && variant != look_up (self, look_up (self, metric, "variants"), "Sum"));
          g_array_append_val (self->entries, entry);
          return;
        }
      ballast_trial_builder_add_notice (
          self->builder, _ ("The metric %s is left out, because its formula needs values that the database lacks."),
          entry.name);
    }
  clear_entry (&entry);
}

static void
push_metrics (Taxonomy *self, GArray *stack, int sequence)
{
  guint n_items = 0;
  const int *items = get_items (self, sequence, &n_items);

  for (guint i = n_items; i-- > 0;)
    ballast_index_array_add (stack, items[i]);
}

static gboolean
read_entries (Taxonomy *self, GError **error)
{
  const int top = 1;
  g_autoptr (GArray) stack = ballast_index_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  if (look_up (self, top, "roots") == 0)
    return ballast_fail (error, _ ("The file lists no metrics."));

  push_metrics (self, stack, look_up (self, top, "roots"));
  while (stack->len > 0)
    {
      int metric = (int) ballast_index_array_pop (stack);

      if (!g_hash_table_add (seen, GINT_TO_POINTER (metric)))
        continue;
      read_entry (self, metric);
      push_metrics (self, stack, look_up (self, metric, "children"));
    }
  return !is_exhausted (self) || ballast_fail (error, _ ("The file is too large, or nested too deeply."));
}

static void
start_parser (yaml_parser_t *parser, GBytes *bytes)
{
  gsize length = 0;
  const guchar *data = g_bytes_get_data (bytes, &length);

  if (!yaml_parser_initialize (parser))
    g_error ("Out of memory for a YAML parser");
  yaml_parser_set_input_string (parser, length > 0 ? data : (const guchar *) "", length);
}

static gboolean
is_within_limits (GBytes *bytes)
{
  yaml_parser_t parser;
  yaml_event_t event;
  int depth = 0;

  start_parser (&parser, bytes);
  for (gboolean goes_on = TRUE; goes_on && depth <= MAX_DEPTH && yaml_parser_parse (&parser, &event);)
    {
      depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
      depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
      goes_on = event.type != YAML_STREAM_END_EVENT;
      yaml_event_delete (&event);
    }
  yaml_parser_delete (&parser);
  return depth <= MAX_DEPTH && g_bytes_get_size (bytes) <= BALLAST_HPC_MAX_TAXONOMY_SIZE;
}

static gboolean
read_file (Taxonomy *self, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = ballast_input_read_head (path, BALLAST_HPC_MAX_TAXONOMY_SIZE + 1, error);
  yaml_parser_t parser;
  gboolean is_read = FALSE;

  if (bytes == NULL)
    return FALSE;
  if (!is_within_limits (bytes))
    return ballast_fail (error, _ ("The file is too large, or nested too deeply."));

  start_parser (&parser, bytes);
  if (yaml_parser_load (&parser, self->document))
    {
      is_read = read_entries (self, error);
      yaml_document_delete (self->document);
    }
  else
    ballast_fail_at_line (error, parser.problem_mark.line + 1, _ ("The YAML is damaged (%s)."),
                          parser.problem != NULL ? parser.problem : "");
  yaml_parser_delete (&parser);
  return is_read;
}

GArray *
ballast_hpc_taxonomy_read (const char *path, BallastHpcFindInput find_input, gpointer data,
                           BallastTrialBuilder *builder)
{
  yaml_document_t document;
  Taxonomy self = { &document, find_input, data, builder, g_array_new (FALSE, FALSE, sizeof (BallastHpcEntry)) };
  g_autoptr (GError) error = NULL;

  g_array_set_clear_func (self.entries, clear_entry);
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && !read_file (&self, path, &error))
    {
      g_array_set_size (self.entries, 0);
      ballast_trial_builder_add_notice (
          builder, _ ("metrics/default.yaml was skipped, so the metrics that it derives are missing. %s"),
          error->message);
    }
  return self.entries;
}
