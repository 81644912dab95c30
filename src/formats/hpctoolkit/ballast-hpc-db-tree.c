/* In the file a call hangs under the line that made it. Here it stands beside that line, as in experiment.xml. */

#include "formats/hpctoolkit/ballast-hpc-db-tree-private.h"

#include "formats/ballast-names-private.h"

#include <limits.h>

#define CONTEXT_SIZE 0x20
#define CONTEXTS_PER_REPORT 4096

enum
{
  HAS_FUNCTION = 1 << 0,
  HAS_LINE = 1 << 1,
  HAS_POINT = 1 << 2,
};

enum
{
  RELATION_ENCLOSED,
  RELATION_CALL,
  RELATION_INLINED_CALL,
};

enum
{
  TYPE_FUNCTION,
  TYPE_LOOP,
  TYPE_LINE,
};

/* The children of a context that are still to be read, and what they take from it. */
typedef struct
{
  guint64 next;
  guint64 end;
  guint scope;
  const char *scope_file;
  guint procedure;
  const char *module;
  guint loop_slot; /* of the loop that encloses them within their frame, or BALLAST_NONE */
  guint line_slot; /* likewise, within that loop */
  guint call_line;
} Level;

typedef struct
{
  guint id;
  guint relation;
  guint type;
  BallastHpcPlace place;
  guint64 address;
} Context;

typedef struct
{
  BallastHpcDbFile *meta;
  BallastHpcCode *code;
  BallastHpcDbValues *values;
  BallastTrialBuilder *builder;
  BallastProgress *progress;
  GCancellable *cancellable;
  GHashTable *names; /* from a string's offset to its interned text */
  GHashTable *paths;
  GArray *levels;
  guint64 n_read;
} Reader;

static gboolean
read_text (Reader *self, GHashTable *known, guint64 offset, const char **text, GError **error)
{
  gpointer found = NULL;

  if (offset != 0 && !g_hash_table_lookup_extended (known, GSIZE_TO_POINTER (offset), NULL, &found))
    {
      const char *string = ballast_hpc_db_file_get_string (self->meta, offset, error);

      if (string == NULL)
        return FALSE;
      found = (gpointer) (known == self->paths ? ballast_hpc_code_intern_path (self->code, string)
                                               : ballast_hpc_code_intern_name (self->code, string));
      g_hash_table_insert (known, GSIZE_TO_POINTER (offset), found);
    }
  *text = found;
  return TRUE;
}

/* @pointer leads to a file or a module, or is 0. */
static gboolean
read_path (Reader *self, const guint8 *pointer, const char **path, GError **error)
{
  if (ballast_hpc_u64 (pointer) == 0)
    return TRUE;

  const guint8 *record = ballast_hpc_db_file_get (self->meta, ballast_hpc_u64 (pointer), 0x10, error);

  return record != NULL && read_text (self, self->paths, ballast_hpc_u64 (record + 0x08), path, error);
}

static gboolean
read_function (Reader *self, guint64 offset, Context *context, GError **error)
{
  const guint8 *record = ballast_hpc_db_file_get (self->meta, offset, 0x24, error);

  if (record == NULL)
    return FALSE;
  context->address = ballast_hpc_u64 (record + 0x10);
  context->place.line = ballast_hpc_u32 (record + 0x20);
  return read_text (self, self->names, ballast_hpc_u64 (record), &context->place.name, error) &&
         read_path (self, record + 0x08, &context->place.module, error) &&
         read_path (self, record + 0x18, &context->place.file, error);
}

/* The words after a context's fixed part are there as its flags say. A frame keeps the place of its function. */
static gboolean
read_words (Reader *self, const guint8 *word, guint flags, Context *context, GError **error)
{
  gboolean is_named_frame = (flags & HAS_FUNCTION) && context->relation != RELATION_ENCLOSED;

  if (is_named_frame || ((flags & HAS_FUNCTION) && context->type == TYPE_FUNCTION))
    return read_function (self, ballast_hpc_u64 (word), context, error);
  if (flags & HAS_FUNCTION)
    word += 8;

  if (flags & HAS_LINE)
    {
      if (!read_path (self, word, &context->place.file, error))
        return FALSE;
      context->place.line = ballast_hpc_u32 (word + 8);
      word += 16;
    }
  if (!(flags & HAS_POINT))
    return TRUE;
  context->address = ballast_hpc_u64 (word + 8);
  return read_path (self, word, &context->place.module, error);
}

/* As experiment.xml names such frames. */
static const char *
name_unknown_frame (Reader *self, const Context *context)
{
  const BallastHpcPlace *place = &context->place;

  if (place->module == NULL && place->file == NULL)
    return NULL;

  g_autofree char *base = g_path_get_basename (place->module != NULL ? place->module : place->file);
  g_autofree char *name =
      place->module != NULL
          ? g_strdup_printf ("<unknown procedure> 0x%" G_GINT64_MODIFIER "x [%.*s]", context->address, NAME_MAX, base)
          : ballast_name_line ("<unknown procedure> ", base, place->line);

  return ballast_hpc_code_intern_name (self->code, name);
}

static guint
add_scope (Reader *self, guint parent, guint symbol, guint context, BallastKind kind, guint *slot)
{
  *slot = ballast_hpc_db_values_add_slot (self->values, self->builder, context, kind);
  return ballast_trial_builder_add_scope (self->builder, parent, symbol, *slot, kind);
}

static void
enter_frame (Reader *self, Level *level, Context *context, gboolean is_placeholder)
{
  BallastKind kind = context->relation == RELATION_INLINED_CALL ? BALLAST_KIND_INLINED : BALLAST_KIND_PROCEDURE;
  guint slot = 0;

  if (context->place.name == NULL || *context->place.name == '\0')
    context->place.name = name_unknown_frame (self, context);
  if (context->place.module == NULL && kind == BALLAST_KIND_INLINED)
    context->place.module = level->module;

  guint procedure = ballast_hpc_code_get_procedure (self->code, &context->place, is_placeholder);
  guint scope = add_scope (self, level->scope, procedure, context->id, kind, &slot);

  ballast_trial_builder_set_call_line (self->builder, scope, level->call_line);
  *level = (Level){ level->next,           level->end,   scope,       context->place.file, procedure,
                    context->place.module, BALLAST_NONE, BALLAST_NONE };
}

static void
enter_loop (Reader *self, Level *level, const Context *context)
{
  guint symbol = ballast_hpc_code_get_part (self->code, level->procedure, BALLAST_KIND_LOOP, &context->place);

  if (level->loop_slot != BALLAST_NONE)
    ballast_hpc_db_values_add_inner_loop (self->values, level->loop_slot, context->id);
  if (level->line_slot != BALLAST_NONE)
    ballast_hpc_db_values_add_inner_loop (self->values, level->line_slot, context->id);

  level->scope = add_scope (self, level->scope, symbol, context->id, BALLAST_KIND_LOOP, &level->loop_slot);
  level->scope_file = context->place.file;
  level->line_slot = BALLAST_NONE;
  level->call_line = 0;
}

static void
enter_line (Reader *self, Level *level, const Context *context)
{
  /* A line of another file than the scope's would point at the wrong text. */
  level->call_line = context->place.file == level->scope_file ? context->place.line : 0;

  if (level->line_slot == BALLAST_NONE && ballast_hpc_db_values_has_own_cost (self->values, context->id))
    add_scope (self, level->scope,
               ballast_hpc_code_get_part (self->code, level->procedure, BALLAST_KIND_LINE, &context->place),
               context->id, BALLAST_KIND_LINE, &level->line_slot);
}

/* Entry points and contexts both start with the size and the place of their children. */
static gboolean
find_children (Reader *self, const guint8 *record, Level *level, GError **error)
{
  guint64 size = ballast_hpc_u64 (record);

  level->next = ballast_hpc_u64 (record + 0x08);
  level->end = level->next + size;
  return size == 0 || ballast_hpc_db_file_get (self->meta, level->next, size, error) != NULL;
}

/* Reads the next child of @parent, and fills in @level for that child's own children. */
static gboolean
read_context (Reader *self, Level *parent, Level *level, GError **error)
{
  guint64 offset = parent->next;
  const guint8 *record = ballast_hpc_db_file_get (self->meta, offset, CONTEXT_SIZE, error);

  if (record == NULL)
    return FALSE;

  guint flags = record[0x14];
  guint n_words = record[0x17];
  guint n_needed = !!(flags & HAS_FUNCTION) + 2 * !!(flags & HAS_LINE) + 2 * !!(flags & HAS_POINT);
  Context context = { ballast_hpc_u32 (record + 0x10), record[0x15], record[0x16] };

  /* More contexts than the file has room for mean that its pointers go round. */
  parent->next += CONTEXT_SIZE + 8 * n_words;
  if (parent->next > parent->end || n_words < n_needed || context.id == 0 ||
      ++self->n_read > ballast_hpc_db_file_get_size (self->meta) / CONTEXT_SIZE)
    return ballast_hpc_db_file_fail (self->meta, offset, error);

  *level = *parent;
  if (!read_words (self, record + CONTEXT_SIZE, flags, &context, error) || !find_children (self, record, level, error))
    return FALSE;

  /* Whatever else a frame encloses, such as an instruction, is part of its cost and no row. */
  if (context.relation != RELATION_ENCLOSED)
    {
      enter_frame (self, level, &context, FALSE);
      return TRUE;
    }

  context.place.module = level->module;
  if (context.type == TYPE_LOOP)
    enter_loop (self, level, &context);
  else if (context.type == TYPE_LINE)
    enter_line (self, level, &context);
  return TRUE;
}

static gboolean
read_entry_point (Reader *self, const guint8 *record, GError **error)
{
  Context context = { ballast_hpc_u32 (record + 0x10), RELATION_CALL };
  Level level = { .scope = BALLAST_ACCOUNT_TREE };

  if (!read_text (self, self->names, ballast_hpc_u64 (record + 0x18), &context.place.name, error) ||
      !find_children (self, record, &level, error))
    return FALSE;

  enter_frame (self, &level, &context, TRUE);
  if (ballast_hpc_db_values_has_own_cost (self->values, context.id))
    ballast_hpc_code_mark_costly (self->code, level.procedure);

  for (g_array_append_val (self->levels, level); self->levels->len > 0;)
    {
      Level *parent = &g_array_index (self->levels, Level, self->levels->len - 1);

      if (parent->next == parent->end)
        {
          g_array_set_size (self->levels, self->levels->len - 1);
          continue;
        }
      if (!read_context (self, parent, &level, error))
        return FALSE;
      if (level.next != level.end)
        g_array_append_val (self->levels, level);

      if (self->n_read % CONTEXTS_PER_REPORT != 0)
        continue;
      if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
        return FALSE;
      if (self->progress != NULL)
        ballast_progress_set_fraction (self->progress, (double) self->n_read * CONTEXT_SIZE /
                                                           ballast_hpc_db_file_get_size (self->meta));
    }
  return TRUE;
}

gboolean
ballast_hpc_db_read_tree (BallastHpcDbFile *meta, BallastHpcCode *code, BallastHpcDbValues *values,
                          BallastTrialBuilder *builder, BallastProgress *progress, GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) paths = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (Level));
  Reader self = { meta, code, values, builder, progress, cancellable, names, paths, levels };
  const guint8 *section = ballast_hpc_db_file_get_section (meta, 0x40, 0x0b, error);
  BallastHpcArray entry_points;

  if (section == NULL ||
      !ballast_hpc_db_file_get_array (meta, ballast_hpc_u64 (section), ballast_hpc_u16 (section + 0x08), section[0x0a],
                                      0x20, &entry_points, error))
    return FALSE;

  for (guint i = 0; i < entry_points.count; i++)
    if (!read_entry_point (&self, ballast_hpc_array_at (&entry_points, i), error))
      return FALSE;
  return TRUE;
}
