/* Trees with loops and lines, stated as text. Their costs follow HPCToolkit's rules. */

#include "support/testing.h"

#include "model/ballast-arrays-private.h"
#include "model/ballast-trial-builder-private.h"

#define MAX_THREADS 4

typedef struct
{
  guint scope;
  guint parent; /* a position, or BALLAST_NONE */
  BallastKind kind;
  BallastSymbol frame;
  double inclusive[MAX_THREADS];
  double exclusive[MAX_THREADS];
} Node;

typedef struct
{
  BallastTrialBuilder *builder;
  GArray *nodes;
  GHashTable *symbols;
  guint n_threads;
} Tree;

static void
add_cost (Tree *tree, guint position, guint thread, double cost)
{
  gboolean is_in_frame = TRUE;

  for (guint n_steps = 0; position != BALLAST_NONE; n_steps++)
    {
      Node *node = &g_array_index (tree->nodes, Node, position);

      node->inclusive[thread] += cost;
      node->exclusive[thread] += is_in_frame && (n_steps < 2 || ballast_kind_is_frame (node->kind)) ? cost : 0;
      is_in_frame &= !ballast_kind_is_frame (node->kind);
      position = node->parent;
    }
  tree->n_threads = MAX (tree->n_threads, thread + 1);
}

static guint
ensure_symbol (Tree *tree, const BallastSymbol *symbol, const char *owner)
{
  g_autofree char *key = g_strconcat (symbol->name, " in ", owner, NULL);

  if (!g_hash_table_contains (tree->symbols, key))
    ballast_index_table_insert (tree->symbols, g_strdup (key),
                                ballast_trial_builder_add_symbol (tree->builder, symbol));
  return ballast_index_table_lookup (tree->symbols, key);
}

/* Not g_intern_string(): past 2,048 strings, GLib leaks its old table on purpose. */
static const char *
keep (const char *text)
{
  static GStringChunk *texts;

  if (texts == NULL)
    texts = g_string_chunk_new (4096);
  return g_string_chunk_insert_const (texts, text);
}

static void
add_node (Tree *tree, const char *line, guint parent)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  const Node *above = parent != BALLAST_NONE ? &g_array_index (tree->nodes, Node, parent) : NULL;
  gboolean is_statement = above != NULL && (line[0] == 'L' || line[0] == 'S') && g_ascii_isdigit (line[1]);
  Node node = { .parent = parent };
  BallastSymbol symbol = is_statement ? above->frame : (BallastSymbol){ 0 };
  guint call_line = 0;

  node.kind = !is_statement ? BALLAST_KIND_PROCEDURE : line[0] == 'L' ? BALLAST_KIND_LOOP : BALLAST_KIND_LINE;
  symbol.name = symbol.full_name = keep (words[0]);
  symbol.flags = line[0] == '<' ? BALLAST_SYMBOL_PLACEHOLDER : 0;
  symbol.line = is_statement ? g_ascii_strtoull (line + 1, NULL, 10) : 0;
  for (guint i = 1; !is_statement && words[i] != NULL; i++)
    if (words[i][0] == '@')
      call_line = g_ascii_strtoull (words[i] + 1, NULL, 10);
    else
      *(g_str_has_suffix (words[i], ".c") ? &symbol.file : &symbol.module) = keep (words[i]);

  node.frame = is_statement ? above->frame : symbol;
  node.scope = ballast_trial_builder_add_scope (tree->builder, above != NULL ? above->scope : BALLAST_ACCOUNT_TREE,
                                                ensure_symbol (tree, &symbol, node.frame.name),
                                                ballast_trial_builder_add_slot (tree->builder), node.kind);
  ballast_trial_builder_set_call_line (tree->builder, node.scope, call_line);
  g_array_append_val (tree->nodes, node);

  for (guint i = 1; is_statement && words[i] != NULL; i++)
    add_cost (tree, tree->nodes->len - 1, i - 1, g_ascii_strtod (words[i], NULL));
}

static void
add_values (Tree *tree)
{
  guint total_slot = ballast_trial_builder_add_slot (tree->builder);

  for (guint thread = 0; thread < tree->n_threads; thread++)
    {
      ballast_trial_builder_begin_thread (tree->builder,
                                          ballast_trial_builder_add_thread (tree->builder, thread, 0, 0));
      for (guint slot = 0; slot < tree->nodes->len; slot++)
        {
          const Node *node = &g_array_index (tree->nodes, Node, slot);
          double inclusive = node->inclusive[thread];
          double exclusive = node->exclusive[thread];

          ballast_trial_builder_add_values (tree->builder, slot, (double[]){ 0, 0, exclusive, inclusive });
          if (node->parent == BALLAST_NONE)
            ballast_trial_builder_add_values (tree->builder, total_slot, (double[]){ 0, 0, 0, inclusive });
        }
      ballast_trial_builder_end_thread (tree->builder);
    }
  ballast_trial_builder_set_total (tree->builder, total_slot);
}

BallastTrial *
testing_trial_from_tree (const char *text)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  g_autoptr (GHashTable) symbols = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) open = ballast_index_array_new ();
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  Tree tree = { builder, nodes, symbols, 1 };

  ballast_trial_builder_add_metric (builder, "TIME", "us", BALLAST_COMBINE_SUM);
  ballast_trial_builder_set_has_calls (builder, FALSE);
  for (guint i = 0; lines[i] != NULL && *lines[i] != '\0'; i++)
    {
      guint depth = strspn (lines[i], " ") / 2;

      add_node (&tree, lines[i] + 2 * depth, depth > 0 ? ballast_index_at (open, depth - 1) : BALLAST_NONE);
      ballast_index_array_add (g_array_set_size (open, depth), i);
    }
  add_values (&tree);
  return ballast_trial_builder_finish (builder);
}
