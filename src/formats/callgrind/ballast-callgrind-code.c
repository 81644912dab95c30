#include "formats/callgrind/ballast-callgrind-code-private.h"

#include "formats/ballast-names-private.h"
#include "formats/ballast-text-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

enum
{
  KEY_FUNCTION,
  KEY_NODE,
  KEY_LINE,
};

typedef struct
{
  guintptr kind;
  guintptr parts[3];
} Key;

static guint
hash_key (gconstpointer data)
{
  const Key *key = data;
  guint64 mixed = key->kind;

  for (guint i = 0; i < G_N_ELEMENTS (key->parts); i++)
    mixed = mixed * 1000003 + key->parts[i];
  return ballast_hash_pair (&mixed);
}

static gboolean
keys_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Key)) == 0;
}

BallastCallgrindCode *
ballast_callgrind_code_new (BallastTrialBuilder *builder)
{
  BallastCallgrindCode *self = g_new0 (BallastCallgrindCode, 1);

  ballast_paths_init (&self->pairs, builder);
  self->pairs.depth = 2;
  self->text = g_string_chunk_new (1 << 16);
  self->functions = g_array_new (FALSE, FALSE, sizeof (BallastCallgrindFunction));
  self->nodes = g_array_new (FALSE, FALSE, sizeof (BallastCallgrindNode));
  self->lines = g_array_new (FALSE, FALSE, sizeof (BallastCallgrindLine));
  self->indexes = g_hash_table_new_full (hash_key, keys_equal, g_free, NULL);
  self->total_slot = BALLAST_NONE;
  return self;
}

void
ballast_callgrind_code_free (BallastCallgrindCode *self)
{
  ballast_paths_clear (&self->pairs);
  g_string_chunk_free (self->text);
  g_array_unref (self->functions);
  g_array_unref (self->nodes);
  g_array_unref (self->lines);
  g_hash_table_unref (self->indexes);
  g_free (self);
}

static guint
append (BallastCallgrindCode *self, const Key *key, GArray *array, gconstpointer element)
{
  ballast_index_table_insert (self->indexes, g_memdup2 (key, sizeof *key), array->len);
  return g_array_append_vals (array, element, 1)->len - 1;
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
ensure_function (BallastCallgrindCode *self, const char *name, const char *file, const char *module)
{
  Key key = { KEY_FUNCTION, { (guintptr) name, (guintptr) file, (guintptr) module } };
  guint index = ballast_index_table_lookup (self->indexes, &key);

  if (index != BALLAST_NONE)
    return index;
  ballast_paths_add (&self->pairs, BALLAST_NONE, self->functions->len);
  return append (self, &key, self->functions,
                 &(BallastCallgrindFunction){ name, file, module, .slot = BALLAST_NONE, .root_slot = BALLAST_NONE,
                                              .symbol = BALLAST_NONE, .scope = BALLAST_NONE });
}

guint
ballast_callgrind_code_ensure_node (BallastCallgrindCode *self, const char *name, const char *file, const char *module,
                                    gboolean is_from_valgrind)
{
  Key key = { KEY_NODE, { (guintptr) name, (guintptr) file, (guintptr) module } };
  guint index = ballast_index_table_lookup (self->indexes, &key);

  if (index != BALLAST_NONE)
    return index;

  const char *marks = find_marks (name, is_from_valgrind);
  g_autofree char *plain = g_strndup (name, marks - name);
  BallastCallgrindNode node = { ensure_function (self, g_string_chunk_insert_const (self->text, plain), file, module),
                                *marks != '\0' && is_depth_mark (marks) };

  return append (self, &key, self->nodes, &node);
}

guint
ballast_callgrind_code_ensure_line (BallastCallgrindCode *self, guint function, const char *file, guint number)
{
  Key key = { KEY_LINE, { function, (guintptr) file, number } };
  guint index = ballast_index_table_lookup (self->indexes, &key);
  BallastCallgrindFunction *owner = ballast_callgrind_function (self, function);

  if (index != BALLAST_NONE)
    return index;
  if (owner->line == 0 && file == owner->file)
    owner->line = number;
  return append (self, &key, self->lines, &(BallastCallgrindLine){ function, number, file, BALLAST_NONE });
}

guint32 *
ballast_callgrind_code_ensure_pair_slot (BallastCallgrindCode *self, guint caller, guint callee)
{
  guint parent = ballast_paths_find (&self->pairs, BALLAST_NONE, caller);
  guint path = ballast_paths_find (&self->pairs, parent, callee);

  if (path == BALLAST_NONE)
    path = ballast_paths_add (&self->pairs, parent, callee);
  return &ballast_paths_get (&self->pairs, path)->slot;
}

static guint
ensure_symbol (gpointer data, guint function)
{
  BallastCallgrindCode *self = data;
  BallastCallgrindFunction *at = ballast_callgrind_function (self, function);

  if (at->symbol == BALLAST_NONE)
    {
      g_autofree char *name = ballast_shorten_signature (at->name, TRUE);

      at->symbol = ballast_trial_builder_add_symbol (
          self->pairs.builder, &(BallastSymbol){ at->name, name, at->file, at->module, .line = at->line });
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

  g_autofree char *name = ballast_name_line ("", line->file, line->number);
  guint symbol = ballast_trial_builder_add_symbol (
      self->pairs.builder, &(BallastSymbol){ name, name, line->file, owner->module, .line = line->number });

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
