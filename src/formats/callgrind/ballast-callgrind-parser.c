/* The text of one file, as Valgrind's "Callgrind Format Specification" has it. */

#include "formats/callgrind/ballast-callgrind-parser-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-lines-private.h"
#include "formats/ballast-names-private.h"
#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>

/* A line of a few bytes can stand for a row of many metrics, or for a long name. */
#define MAX_EXPANSION 64
#define UNQUESTIONED_BYTES (16 << 20)

#define SUMMARY_TOLERANCE 0.01

enum
{
  NAMES_OF_FUNCTIONS,
  NAMES_OF_FILES,
  NAMES_OF_MODULES,
  N_NAME_TABLES,
};

/* Numbers in the code's list of texts; 0 until they are named. */
typedef struct
{
  guint function;
  guint file;
  guint module;
} Place;

typedef struct
{
  guint file;
  guint64 numbers[BALLAST_CALLGRIND_MAX_POSITIONS];
} Position;

/* A node, and its row in the tally. */
typedef struct
{
  BallastCallgrindNode node;
  guint position; /* BALLAST_NONE until it is known */
} Visit;

/* What holds until the next header. */
typedef struct
{
  BallastCallgrindTally *tally;                /* NULL within the header */
  guint metrics[BALLAST_CALLGRIND_MAX_EVENTS]; /* of each column */
  guint n_columns;
  guint64 totals[BALLAST_CALLGRIND_MAX_EVENTS];
  guint64 summary; /* of the first column */
  gboolean has_totals;

  Place place;
  Visit current; /* of the place, once it is needed */
  Position base; /* what the next position is relative to */
  Position last;
  guint new_file; /* named since the last position, or 0 */

  Place target; /* its parts hold for one call */
  Visit callee;
  guint64 n_calls;
  gboolean is_in_call;
} Part;

typedef struct
{
  BallastCallgrindProcess *process; /* NULL to stop after the first header */
  BallastCallgrindHead head;
  BallastPairTable names[N_NAME_TABLES]; /* by the two halves of an id */

  guint line;
  guint64 n_read; /* bytes */
  guint64 n_kept;
  gboolean has_summary;

  gboolean is_done;
  Part part;
} Parser;

static gboolean
fail (Parser *self, const char *cause, GError **error)
{
  ballast_fail_at_line (error, self->line, "%s", cause);
  return FALSE;
}

static gboolean
fail_to_read (Parser *self, GError **error)
{
  ballast_callgrind_fail_at_line (self->line, error);
  return FALSE;
}

static const char *
skip_blanks (const char *at)
{
  while (*at == ' ' || *at == '\t')
    at++;
  return at;
}

static gboolean
scan_number (const char **cursor, guint64 *value)
{
  const char *at = *cursor;
  guint base = at[0] == '0' && (at[1] == 'x' || at[1] == 'X') ? 16 : 10;
  const char *start = at += base == 16 ? 2 : 0;

  for (*value = 0; base == 16 ? g_ascii_isxdigit (*at) : g_ascii_isdigit (*at); at++)
    if (!g_uint64_checked_mul (value, *value, base) ||
        !g_uint64_checked_add (value, *value, g_ascii_xdigit_value (*at)))
      return FALSE;
  *cursor = skip_blanks (at);
  return at > start && (*at == '\0' || *at == ')' || *cursor > at);
}

/* @positions has those that the line is relative to. */
static gboolean
scan_positions (Parser *self, const char **cursor, guint64 *positions)
{
  for (guint i = 0; i < self->head.n_positions; i++)
    {
      char sign = **cursor;
      guint64 value = 0;

      *cursor += sign == '+' || sign == '-' || sign == '*';
      if (sign == '*')
        *cursor = skip_blanks (*cursor);
      else if (!scan_number (cursor, &value))
        return FALSE;
      positions[i] = sign == '-' ? positions[i] - value : sign == '+' || sign == '*' ? positions[i] + value : value;
    }
  return TRUE;
}

static gboolean
scan_costs (Parser *self, const char *at, guint64 *costs)
{
  for (guint i = 0; i < self->part.n_columns; i++)
    {
      costs[i] = 0;
      if (*at == '.') /* Cachegrind's way to write 0 */
        at = skip_blanks (at + 1);
      else if (*at != '\0' && !scan_number (&at, &costs[i]))
        return FALSE;
    }
  return *at == '\0';
}

static guint
get_line_number (Parser *self, const guint64 *positions)
{
  return self->head.line_position != BALLAST_NONE && positions[self->head.line_position] <= G_MAXINT32
             ? (guint) positions[self->head.line_position]
             : 0;
}

static gboolean
is_from_valgrind (Parser *self)
{
  return self->head.creator != NULL && g_str_has_prefix (self->head.creator, "callgrind-");
}

static gboolean
begin_body (Parser *self, GError **error)
{
  BallastCallgrindProcess *process = self->process;
  Part *part = &self->part;

  if (self->head.events == NULL)
    return fail (self, _ ("The header has no “events:” line."), error);
  self->is_done = process == NULL;
  if (self->process == NULL)
    return TRUE;

  guint n_events = g_strv_length (process->events);
  gpointer thread = GUINT_TO_POINTER (self->head.thread);

  part->current.position = part->callee.position = BALLAST_NONE;
  part->n_columns = g_strv_length (self->head.events);
  for (guint i = 0; i < part->n_columns; i++)
    {
      while (part->metrics[i] < n_events && !g_str_equal (process->events[part->metrics[i]], self->head.events[i]))
        part->metrics[i]++;
      if (part->metrics[i] == n_events || part->n_columns != n_events)
        return fail (self, _ ("This part of the run records other events than the first."), error);
    }

  if (!g_hash_table_contains (process->tallies, thread))
    g_hash_table_insert (process->tallies, thread, ballast_callgrind_tally_new (n_events + process->sums->len));
  part->tally = g_hash_table_lookup (process->tallies, thread);
  g_hash_table_add (process->parts, GUINT_TO_POINTER (self->head.part));
  process->traits.is_from_valgrind = is_from_valgrind (self);
  process->has_ended |= self->head.is_last;
  return TRUE;
}

static gboolean
end_part (Parser *self, GError **error)
{
  Part *part = &self->part;

  if (part->is_in_call || (!part->has_totals && is_from_valgrind (self)))
    return fail (self, _ ("The file is cut off."), error);
  self->process->lacks_costs |=
      !part->has_totals && (double) part->totals[0] < (1 - SUMMARY_TOLERANCE) * (double) part->summary;
  *part = (Part){ 0 };
  return TRUE;
}

static gboolean
read_totals (Parser *self, const char *value, GError **error)
{
  guint64 totals[BALLAST_CALLGRIND_MAX_EVENTS];

  if (self->part.tally == NULL && !begin_body (self, error))
    return FALSE;
  if (self->process == NULL)
    return TRUE;
  self->part.has_totals = TRUE;
  return (scan_costs (self, value, totals) &&
          memcmp (totals, self->part.totals, self->part.n_columns * sizeof *totals) == 0) ||
         fail (self, _ ("The costs do not add up to these totals: the file is cut off, or was changed."), error);
}

static gboolean
read_header_line (Parser *self, const char *key, const char *value, GError **error)
{
  self->has_summary |= g_str_equal (key, "summary") || g_str_equal (key, "totals");
  if (g_str_equal (key, "totals"))
    return read_totals (self, value, error);
  if (g_str_equal (key, "summary"))
    return scan_number (&value, &self->part.summary) || fail_to_read (self, error);
  return (self->part.tally == NULL || end_part (self, error)) &&
         ballast_callgrind_head_read (&self->head, key, value, self->line, error);
}

static gboolean
scan_id (const char **cursor, guint64 *id)
{
  const char *at = *cursor + 1;

  if (**cursor != '(' || !scan_number (&at, id) || *at != ')')
    return FALSE;
  *cursor = skip_blanks (at + 1);
  return TRUE;
}

/* "(7) name" defines a number, and "(7)" uses it. With --compress-mangled=yes, "(8) (7)'2" does both. */
static gboolean
read_name (Parser *self, guint table, const char *value, guint *name, GError **error)
{
  guint64 id = 0;
  gboolean has_id = scan_id (&value, &id);
  guint64 used_id = id;
  gboolean is_use = has_id && *value == '\0';
  guint start = is_use || (has_id && table == NAMES_OF_FUNCTIONS && scan_id (&value, &used_id))
                    ? ballast_pair_table_lookup (&self->names[table], (guint32) used_id, used_id >> 32)
                    : 0;

  if (start == BALLAST_NONE)
    return fail (self, _ ("The line uses a name that the file has not defined."), error);
  *name = start;
  if (is_use)
    return TRUE;

  BallastCallgrindCode *code = self->process->code;
  g_autofree char *joined = start != 0 ? g_strconcat (ballast_text_list_get (&code->texts, start), value, NULL) : NULL;
  const char *whole = joined != NULL ? joined : value;

  if (table != NAMES_OF_FUNCTIONS && !ballast_check_path_size (whole, error))
    return FALSE;
  self->n_kept += strlen (whole);
  *name = *whole != '\0' ? ballast_text_list_ensure (&code->texts, whole) : code->unknown;
  if (has_id)
    ballast_pair_table_insert (&self->names[table], (guint32) id, id >> 32, *name);
  return TRUE;
}

static guint
if_known (Parser *self, guint name)
{
  return name != self->process->code->unknown ? name : 0;
}

static Visit
ensure_node (Parser *self, const Place *place)
{
  BallastCallgrindCode *code = self->process->code;
  guint n_nodes = code->nodes->len;
  guint node = ballast_callgrind_code_ensure_node (code, place->function, if_known (self, place->file),
                                                   if_known (self, place->module), is_from_valgrind (self));

  self->n_kept += node == n_nodes ? strlen (ballast_text_list_get (&code->texts, place->function)) : 0;
  self->process->traits.has_inner_calls |= ballast_callgrind_node (code, node)->is_inner;
  return (Visit){ *ballast_callgrind_node (code, node),
                  ballast_callgrind_sums_ensure (&self->part.tally->nodes, node, 0) };
}

static gboolean
read_call (Parser *self, const char *value)
{
  Part *part = &self->part;
  Place *target = &part->target;
  Position entry = part->base;

  if (part->new_file != 0 && !is_from_valgrind (self))
    entry.file = part->new_file;
  if (target->function != 0)
    part->callee = ensure_node (self, &(Place){ target->function, target->file != 0 ? target->file : entry.file,
                                                target->module != 0 ? target->module : part->place.module });
  *target = (Place){ 0 };
  part->is_in_call = self->process->traits.has_calls = TRUE;

  if (part->callee.position == BALLAST_NONE || !scan_number (&value, &part->n_calls))
    return FALSE;

  BallastCallgrindFunction *callee = ballast_callgrind_function (self->process->code, part->callee.node.function);

  if (!callee->is_line_called && scan_positions (self, &value, entry.numbers) &&
      get_line_number (self, entry.numbers) > 0)
    {
      callee->line = get_line_number (self, entry.numbers);
      callee->is_line_called = TRUE;
    }
  return TRUE;
}

static gboolean
read_specification (Parser *self, const char *key, const char *value, GError **error)
{
  static const char *const skipped[] = { "jump", "jcnd", "rec", "bb", "ln", NULL };
  Part *part = &self->part;
  guint unused = 0;
  const struct
  {
    const char *key;
    guint table;
    guint *name;
  } keys[] = {
    { "cfn", NAMES_OF_FUNCTIONS, &part->target.function },
    { "fn", NAMES_OF_FUNCTIONS, &part->place.function },
    { "cfi", NAMES_OF_FILES, &part->target.file },
    { "cfl", NAMES_OF_FILES, &part->target.file },
    { "fi", NAMES_OF_FILES, &part->new_file },
    { "fe", NAMES_OF_FILES, &part->new_file },
    { "fl", NAMES_OF_FILES, &part->place.file },
    { "ob", NAMES_OF_MODULES, &part->place.module },
    { "cob", NAMES_OF_MODULES, &part->target.module },
    { "jfi", NAMES_OF_FILES, &unused },
    { "jfn", NAMES_OF_FUNCTIONS, &unused },
    { "frfn", NAMES_OF_FUNCTIONS, &unused },
  };

  if (g_str_equal (key, "calls"))
    return read_call (self, value) || fail_to_read (self, error);

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (g_str_equal (key, keys[i].key))
      {
        if (!read_name (self, keys[i].table, value, keys[i].name, error))
          return FALSE;
        if (keys[i].name == &part->place.function || keys[i].name == &part->place.file)
          {
            part->base.file = part->last.file = part->place.file;
            part->new_file = 0;
          }
        else if (keys[i].name != &part->place.module)
          return TRUE;
        part->current.position = BALLAST_NONE;
        return TRUE;
      }
  return g_strv_contains (skipped, key) || fail_to_read (self, error);
}

static void
add_costs (Parser *self, BallastCallgrindSums *rows, guint position, const guint64 *costs)
{
  BallastCallgrindRow *row = ballast_callgrind_row (rows, position);
  const Part *part = &self->part;
  GArray *sums = self->process->sums;

  for (guint i = 0; i < part->n_columns; i++)
    {
      row->values[part->metrics[i]] += (double) costs[i];
      for (guint j = 0; j < sums->len; j++)
        row->values[part->n_columns + j] +=
            g_array_index (sums, BallastCallgrindSum, j).weights[part->metrics[i]] * (double) costs[i];
    }
  row->values[part->n_columns + sums->len] += part->is_in_call ? (double) part->n_calls : 0;
}

/*
 * Valgrind departs from its specification: it reckons files and numbers from the last line with a cost of its own, and
 * not from a call or a jump. That shows where a call is still running from an earlier dump. The calls of one place
 * share one naming of their file.
 */
static void
move_to (Parser *self, Position position, gboolean has_own_cost)
{
  Part *part = &self->part;

  if (part->new_file != 0)
    position.file = part->new_file;
  else if (!has_own_cost && memcmp (position.numbers, part->last.numbers, sizeof position.numbers) == 0)
    position.file = part->last.file;
  if (has_own_cost || !is_from_valgrind (self))
    part->base = position;
  part->last = position;
  part->new_file = 0;
}

static void
add_call (Parser *self, guint site, const guint64 *costs)
{
  const Part *part = &self->part;
  BallastCallgrindTally *tally = part->tally;
  guint callee = part->callee.node.function;
  guint call = ballast_callgrind_sums_ensure (&tally->calls, part->current.position, part->callee.position);

  if (call == tally->first_sites->len)
    ballast_index_array_add (tally->first_sites, ballast_callgrind_sums_append (&tally->lines, site, callee));

  guint line = ballast_index_at (tally->first_sites, call);

  if (ballast_callgrind_row (&tally->lines, line)->first != site)
    line = ballast_callgrind_sums_ensure (&tally->lines, site, callee);
  add_costs (self, &tally->lines, line, costs);
  add_costs (self, &tally->calls, call, costs);
  if (callee == part->current.node.function && !part->callee.node.is_inner)
    self->process->traits.has_unmarked_recursion = TRUE;
}

static gboolean
read_cost_line (Parser *self, const char *at)
{
  Part *part = &self->part;
  BallastCallgrindTally *tally = part->tally;
  guint64 costs[BALLAST_CALLGRIND_MAX_EVENTS];
  Position position = part->base;

  if (part->place.function == 0 || part->has_totals || !scan_positions (self, &at, position.numbers) ||
      !scan_costs (self, at, costs))
    return FALSE;
  move_to (self, position, !part->is_in_call && *at != '\0');
  if (part->current.position == BALLAST_NONE)
    part->current = ensure_node (self, &part->place);

  const BallastCallgrindNode *node = &part->current.node;
  guint line = ballast_callgrind_code_ensure_line (self->process->code, node, if_known (self, part->last.file),
                                                   get_line_number (self, position.numbers));
  guint site = 2 * line + (node->is_inner != 0);

  if (part->is_in_call)
    add_call (self, site, costs);
  else
    {
      add_costs (self, &tally->lines, ballast_callgrind_sums_ensure (&tally->lines, site, BALLAST_NONE), costs);
      add_costs (self, &tally->nodes, part->current.position, costs);
    }
  for (guint i = 0; i < part->n_columns && !part->is_in_call; i++)
    part->totals[i] += costs[i];
  part->is_in_call = FALSE;
  return TRUE;
}

static gboolean
read_text (Parser *self, GString *text, GError **error)
{
  char *line = g_strchomp (text->str + ballast_content_find_text ((const guint8 *) text->str, text->len));
  char *mark = line;

  if (*line == '\0' || *line == '#')
    return TRUE;
  while (g_ascii_isalpha (*mark))
    mark++;

  char separator = mark > line ? *mark : '\0';

  if (mark > line && ((separator != ':' && separator != '=') || self->part.is_in_call))
    return fail_to_read (self, error);
  if (separator != '\0')
    *mark = '\0';
  if (separator == ':')
    return read_header_line (self, line, skip_blanks (mark + 1), error);

  if (self->part.tally == NULL && !begin_body (self, error))
    return FALSE;
  if (self->process == NULL)
    return TRUE;

  gsize size = ballast_callgrind_tally_measure (self->part.tally);
  gboolean is_read = separator == '=' ? read_specification (self, line, skip_blanks (mark + 1), error)
                                      : read_cost_line (self, line) || fail_to_read (self, error);

  self->n_kept += ballast_callgrind_tally_measure (self->part.tally) - size;
  return is_read;
}

static gboolean
read_line (gpointer data, const BallastLine *line, GError **error)
{
  Parser *self = data;

  self->line = line->number;
  self->n_read += line->text->len + 1;
  if (!read_text (self, line->text, line->lacks_end ? NULL : error))
    return line->lacks_end && fail (self, _ ("The file is cut off."), error);
  if (self->n_kept <= UNQUESTIONED_BYTES + MAX_EXPANSION * self->n_read)
    return !self->is_done;

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
               _ ("The file’s names and costs take more than %u times its size in memory."), MAX_EXPANSION);
  return FALSE;
}

static gboolean
end_file (Parser *self, GError **error)
{
  if (self->part.tally == NULL)
    return fail (self, _ ("The file is cut off."), error);

  /* Cachegrind names a command but neither a version nor itself, and ends with a summary. */
  self->process->lacks_summary |= self->head.command != NULL && self->head.creator == NULL && !self->head.has_version &&
                                  !self->process->traits.has_calls && !self->has_summary;
  return end_part (self, error);
}

static gboolean
parse (const char *path, BallastCallgrindProcess *process, BallastCallgrindHead *head, BallastProgress *progress,
       GCancellable *cancellable, GError **error)
{
  Parser self = { process, ballast_callgrind_head_new () };
  gboolean is_read = ballast_read_lines (path, read_line, &self, progress, cancellable, error) &&
                     (self.is_done || end_file (&self, error));

  for (guint i = 0; i < N_NAME_TABLES; i++)
    ballast_pair_table_clear (&self.names[i]);
  if (is_read && head != NULL)
    *head = self.head;
  else
    ballast_callgrind_head_clear (&self.head);
  return is_read;
}

gboolean
ballast_callgrind_parse_head (const char *path, BallastCallgrindHead *head, GError **error)
{
  return parse (path, NULL, head, NULL, NULL, error);
}

gboolean
ballast_callgrind_parse (const char *path, BallastCallgrindProcess *process, BallastProgress *progress,
                         GCancellable *cancellable, GError **error)
{
  return parse (path, process, NULL, progress, cancellable, error);
}
