#include "formats/callgrind/ballast-callgrind-code-private.h"

#include "formats/ballast-names-private.h"
#include "formats/ballast-text-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

BallastCallgrindCode *
ballast_callgrind_code_new (BallastTrialBuilder *builder)
{
  BallastCallgrindCode *self = g_new0 (BallastCallgrindCode, 1);

  ballast_paths_init (&self->pairs, builder);
  self->pairs.depth = 2;
  ballast_text_list_init (&self->texts);
  self->unknown = ballast_text_list_ensure (&self->texts, "???");
  self->functions = g_array_new (FALSE, FALSE, sizeof (BallastCallgrindFunction));
  self->nodes = g_array_new (FALSE, FALSE, sizeof (BallastCallgrindNode));
  self->lines = g_array_new (FALSE, FALSE, sizeof (BallastCallgrindLine));
  self->total_slot = BALLAST_NONE;
  return self;
}

void
ballast_callgrind_code_free (BallastCallgrindCode *self)
{
  ballast_paths_clear (&self->pairs);
  ballast_text_list_clear (&self->texts);
  g_array_unref (self->functions);
  g_array_unref (self->nodes);
  g_array_unref (self->lines);
  ballast_pair_table_clear (&self->unit_of_file);
  ballast_pair_table_clear (&self->function_of_name);
  ballast_pair_table_clear (&self->node_of_name);
  ballast_pair_table_clear (&self->line_of_function);
  ballast_pair_table_clear (&self->stretch_of_function);
  ballast_pair_table_clear (&self->line_of_stretch);
  g_free (self);
}

static const char *
get_text (BallastCallgrindCode *self, guint number)
{
  return ballast_text_list_get (&self->texts, number);
}

static guint
number_pair (BallastPairTable *table, guint *n_pairs, guint first, guint second)
{
  guint number = ballast_pair_table_ensure (table, first, second, *n_pairs);

  *n_pairs += number == *n_pairs;
  return number;
}

static gboolean
is_depth_mark (const char *apostrophe)
{
  gsize n_digits = strspn (apostrophe + 1, "0123456789");

  return n_digits > 0 && (apostrophe[n_digits + 1] == '\0' || apostrophe[n_digits + 1] == '\'');
}

/* Where "'2" or "'caller" begins, or else the end. An apostrophe can also begin a lifetime, as in "Iter<'a>". */
static const char *
find_marks (const char *name, gboolean may_name_callers)
{
  const char *at = name;

  for (; *at != '\0'; at++)
    if (*at == '\'' && at > name && at[1] != '\0' && strchr ("<&,( ", at[-1]) == NULL &&
        (may_name_callers || is_depth_mark (at)))
      break;
  return at;
}

static guint
ensure_function (BallastCallgrindCode *self, guint name, guint unit, guint file, guint module)
{
  guint index = ballast_pair_table_ensure (&self->function_of_name, name, unit, self->functions->len);

  if (index < self->functions->len)
    return index;
  ballast_paths_add (&self->pairs, BALLAST_NONE, index);
  g_array_append_vals (self->functions,
                       &(BallastCallgrindFunction){ name, file, module, .slot = BALLAST_NONE, .root_slot = BALLAST_NONE,
                                                    .symbol = BALLAST_NONE, .scope = BALLAST_NONE },
                       1);
  return index;
}

guint
ballast_callgrind_code_ensure_node (BallastCallgrindCode *self, guint name, guint file, guint module,
                                    gboolean is_from_valgrind)
{
  guint unit = number_pair (&self->unit_of_file, &self->n_units, file, module);
  guint index = ballast_pair_table_ensure (&self->node_of_name, name, unit, self->nodes->len);

  if (index < self->nodes->len)
    return index;

  const char *text = get_text (self, name);
  const char *marks = find_marks (text, is_from_valgrind);
  g_autofree char *plain = *marks != '\0' ? g_strndup (text, marks - text) : NULL;
  BallastCallgrindNode node = {
    ensure_function (self, plain != NULL ? ballast_text_list_ensure (&self->texts, plain) : name, unit, file, module),
    file,
    plain != NULL && is_depth_mark (marks),
  };

  g_array_append_val (self->nodes, node);
  return index;
}

guint
ballast_callgrind_code_ensure_line (BallastCallgrindCode *self, const BallastCallgrindNode *node, guint file,
                                    guint number)
{
  guint function = node->function;
  guint index =
      file == node->file
          ? ballast_pair_table_ensure (&self->line_of_function, function, number, self->lines->len)
          : ballast_pair_table_ensure (&self->line_of_stretch,
                                       number_pair (&self->stretch_of_function, &self->n_stretches, function, file),
                                       number, self->lines->len);
  BallastCallgrindFunction *owner = ballast_callgrind_function (self, function);

  if (index < self->lines->len)
    return index;
  if (owner->line == 0 && file == owner->file)
    owner->line = number;
  g_array_append_vals (self->lines, &(BallastCallgrindLine){ function, number, file, BALLAST_NONE }, 1);
  return index;
}

guint32 *
ballast_callgrind_code_ensure_pair_slot (BallastCallgrindCode *self, guint caller, guint callee)
{
  guint parent = ballast_paths_find (&self->pairs, BALLAST_NONE, caller);
  guint path = self->last_pair + 1;

  /* Threads mostly list the same pairs in the same order. */
  if (path >= self->pairs.paths->len || ballast_paths_get (&self->pairs, path)->parent != parent ||
      ballast_paths_get (&self->pairs, path)->element != callee)
    path = ballast_paths_find (&self->pairs, parent, callee);
  if (path == BALLAST_NONE)
    path = ballast_paths_add (&self->pairs, parent, callee);
  self->last_pair = path;
  return &ballast_paths_get (&self->pairs, path)->slot;
}

static guint
ensure_symbol (gpointer data, guint function)
{
  BallastCallgrindCode *self = data;
  BallastCallgrindFunction *at = ballast_callgrind_function (self, function);

  if (at->symbol == BALLAST_NONE)
    {
      g_autofree char *name = ballast_shorten_signature (get_text (self, at->name), TRUE);

      at->symbol = ballast_trial_builder_add_symbol (
          self->pairs.builder, &(BallastSymbol){ get_text (self, at->name), name, get_text (self, at->file),
                                                 get_text (self, at->module), .line = at->line });
    }
  return at->symbol;
}

static guint
get_scope (gpointer self, guint function)
{
  return ballast_callgrind_function (self, function)->scope;
}

static guint
get_root_slot (gpointer self, guint function)
{
  return ballast_callgrind_function (self, function)->root_slot;
}

static void
add_line_scope (BallastCallgrindCode *self, const BallastCallgrindLine *line)
{
  const BallastCallgrindFunction *owner = ballast_callgrind_function (self, line->function);

  if (line->slot == BALLAST_NONE || owner->scope == BALLAST_NONE)
    return;

  g_autofree char *name = ballast_name_line ("", get_text (self, line->file), line->number);
  guint symbol = ballast_trial_builder_add_symbol (
      self->pairs.builder, &(BallastSymbol){ name, name, get_text (self, line->file), get_text (self, owner->module),
                                             .line = line->number });

  ballast_trial_builder_add_scope (self->pairs.builder, owner->scope, symbol, line->slot, BALLAST_KIND_LINE);
}

gboolean
ballast_callgrind_code_finish (BallastCallgrindCode *self, GCancellable *cancellable, GError **error)
{
  BallastTrialBuilder *builder = self->pairs.builder;

  if (self->total_slot == BALLAST_NONE)
    return ballast_fail (error, _ ("The profile holds no costs: nothing ran while they were collected."));

  ballast_trial_builder_seal (builder);
  ballast_trial_builder_set_total (builder, self->total_slot);
  ballast_trial_builder_set_has_calls (builder, self->has_calls);
  for (guint i = 0; i < self->functions->len; i++)
    {
      BallastCallgrindFunction *function = ballast_callgrind_function (self, i);

      if (function->slot != BALLAST_NONE)
        function->scope = ballast_trial_builder_add_scope (builder, BALLAST_ACCOUNT_PROCEDURES, ensure_symbol (self, i),
                                                           function->slot, BALLAST_KIND_PROCEDURE);
    }
  for (guint i = 0; i < self->lines->len; i++)
    add_line_scope (self, ballast_callgrind_line (self, i));

  return !self->has_calls ||
         ballast_paths_build_tree (&self->pairs, &(BallastPathElements){ ensure_symbol, get_scope, get_root_slot },
                                   self, cancellable, error);
}
