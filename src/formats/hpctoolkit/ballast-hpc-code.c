#include "formats/hpctoolkit/ballast-hpc-code-private.h"

#include "model/ballast-arrays-private.h"
#include "formats/ballast-folder-private.h"
#include "formats/ballast-names-private.h"
#include "formats/ballast-source-notice-private.h"

#include <glib/gi18n-lib.h>

/* A name is written once, and can stand at any number of places. */
#define MAX_NAME_EXPANSION 64
#define UNQUESTIONED_NAME_BYTES (64 << 20)

/* A procedure has a name; a loop or a line has an owner. */
typedef struct
{
  const char *name;
  const char *file;
  const char *module;
  guint32 line;
  guint32 owner;
  guint32 kind;
  guint32 symbol;
} Entry;

struct _BallastHpcCode
{
  BallastTrialBuilder *builder;
  GStringChunk *text;
  GHashTable *entries;
  GHashTable *files; /* that a symbol has */
  guint64 n_text_bytes;
  guint64 n_name_bytes; /* of all procedures */
  GError *error;
};

static guint
hash_entry (gconstpointer data)
{
  const Entry *entry = data;
  guint64 mixed = (GPOINTER_TO_SIZE (entry->name) * 31 + GPOINTER_TO_SIZE (entry->file)) * 31 +
                  GPOINTER_TO_SIZE (entry->module) + ((guint64) entry->owner << 32) + entry->line * 8191ULL;

  return (guint) ((mixed * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 32) + entry->kind;
}

static gboolean
entries_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, G_STRUCT_OFFSET (Entry, symbol)) == 0;
}

BallastHpcCode *
ballast_hpc_code_new (BallastTrialBuilder *builder)
{
  BallastHpcCode *self = g_new0 (BallastHpcCode, 1);

  self->builder = builder;
  self->text = g_string_chunk_new (1 << 16);
  self->entries = g_hash_table_new_full (hash_entry, entries_equal, g_free, NULL);
  self->files = g_hash_table_new (NULL, NULL);
  return self;
}

void
ballast_hpc_code_free (BallastHpcCode *self)
{
  g_string_chunk_free (self->text);
  g_hash_table_unref (self->entries);
  g_hash_table_unref (self->files);
  g_clear_error (&self->error);
  g_free (self);
}

const char *
ballast_hpc_code_intern_name (BallastHpcCode *self, const char *name)
{
  if (name == NULL)
    return NULL;
  self->n_text_bytes += strlen (name);
  return g_string_chunk_insert_const (self->text, name);
}

const char *
ballast_hpc_code_intern_path (BallastHpcCode *self, const char *path)
{
  if (path == NULL || *path == '\0' || g_str_has_prefix (path, "<unknown ") || g_str_has_prefix (path, "~unknown-") ||
      (*path == '[' && g_str_has_suffix (path, "]")))
    return NULL;
  return self->error == NULL && ballast_check_path_size (path, &self->error) ? ballast_hpc_code_intern_name (self, path)
                                                                             : NULL;
}

/* HPCToolkit appends " [libfoo.so]" to the names of code without debugging information. */
static char *
make_readable (const char *full_name)
{
  const char *module = g_str_has_suffix (full_name, "]") ? strrchr (full_name, ' ') : NULL;
  gboolean has_module = module != NULL && module > full_name && module[1] == '[' && module[2] != ']';

  if (g_str_has_prefix (full_name, "<unknown ") || g_str_has_prefix (full_name, "~unknown-"))
    return g_strdup (full_name);

  g_autofree char *signature = has_module ? g_strndup (full_name, module - full_name) : g_strdup (full_name);

  return ballast_shorten_signature (signature, TRUE);
}

static guint
add_symbol (BallastHpcCode *self, Entry *entry, BallastSymbol *symbol, const BallastHpcPlace *place)
{
  symbol->file = place->file;
  symbol->module = place->module;
  symbol->line = place->line;
  symbol->last_line = place->last_line;
  entry->symbol = ballast_trial_builder_add_symbol (self->builder, symbol);

  g_hash_table_add (self->entries, g_memdup2 (entry, sizeof *entry));
  if (place->file != NULL)
    g_hash_table_add (self->files, (gpointer) place->file);
  return entry->symbol;
}

static gboolean
admit_name (BallastHpcCode *self, const char *name)
{
  if (self->error == NULL &&
      (self->n_name_bytes += strlen (name)) > UNQUESTIONED_NAME_BYTES + MAX_NAME_EXPANSION * self->n_text_bytes)
    g_set_error (&self->error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                 _ ("The procedures repeat the database’s names more than %u times over."), MAX_NAME_EXPANSION);
  return self->error == NULL;
}

guint
ballast_hpc_code_get_procedure (BallastHpcCode *self, const BallastHpcPlace *place, gboolean is_placeholder)
{
  Entry entry = { place->name, place->file, place->module, place->line, BALLAST_NONE, BALLAST_KIND_PROCEDURE };
  const Entry *known = g_hash_table_lookup (self->entries, &entry);

  if (known != NULL)
    return known->symbol;

  const char *full_name = place->name != NULL && *place->name != '\0' && admit_name (self, place->name)
                              ? place->name
                              : "<unknown procedure>";
  g_autofree char *name = make_readable (full_name);
  BallastSymbol symbol = { full_name, name, .flags = is_placeholder ? BALLAST_SYMBOL_PLACEHOLDER : 0 };

  return add_symbol (self, &entry, &symbol, place);
}

guint
ballast_hpc_code_get_part (BallastHpcCode *self, guint procedure, BallastKind kind, const BallastHpcPlace *place)
{
  Entry entry = { .file = place->file, .line = place->line, .owner = procedure, .kind = kind };
  const Entry *known = g_hash_table_lookup (self->entries, &entry);

  if (known != NULL)
    return known->symbol;

  g_autofree char *name = ballast_name_line (kind == BALLAST_KIND_LOOP ? "loop at " : "", place->file, place->line);

  return add_symbol (self, &entry, &(BallastSymbol){ name, name }, place);
}

void
ballast_hpc_code_mark_costly (BallastHpcCode *self, guint procedure)
{
  GArray *symbols = ballast_trial_builder_peek (self->builder)->symbols;

  g_array_index (symbols, BallastSymbol, procedure).flags &= ~BALLAST_SYMBOL_PLACEHOLDER;
}

static void
find_sources (BallastHpcCode *self, const char *folder)
{
  g_autofree char *sources = g_build_filename (folder, "src", NULL);
  g_autoptr (GPtrArray) missing = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  gpointer file = NULL;

  if (g_file_test (sources, G_FILE_TEST_IS_DIR))
    ballast_trial_builder_set_source_folder (self->builder, sources);

  g_hash_table_iter_init (&iter, self->files);
  while (g_hash_table_iter_next (&iter, &file, NULL))
    if (ballast_is_copied_source (file))
      {
        g_autofree char *path = g_build_filename (folder, file, NULL);

        if (!g_file_test (path, G_FILE_TEST_EXISTS))
          g_ptr_array_add (missing, g_path_get_basename (file));
      }
  if (missing->len == 0)
    return;

  g_ptr_array_sort (missing, ballast_compare_texts);

  g_autofree char *names = ballast_list_names (missing);
  g_autofree char *notice = ballast_word_source_notice (missing->len, names);

  ballast_trial_builder_add_notice (self->builder, "%s", notice);
}

gboolean
ballast_hpc_code_finish (BallastHpcCode *self, const char *folder, GError **error)
{
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  find_sources (self, folder);
  return TRUE;
}
