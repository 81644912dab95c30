#include "formats/tau/ballast-tau-names-private.h"

#include "formats/ballast-names-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

#define THROTTLED_MARK "[THROTTLED]"
#define OPARI_MARK "[OpenMP location: file:"
#define CALL_SITE_MARK " [@] "
#define MAX_LINE 100000000

gsize
ballast_tau_name_measure_unthrottled (const char *full_name)
{
  gsize length = strlen (full_name);

  if (length <= strlen (THROTTLED_MARK) || !g_str_has_suffix (full_name, THROTTLED_MARK))
    return length;

  length -= strlen (THROTTLED_MARK);
  while (length > 1 && g_ascii_isspace (full_name[length - 1]))
    length--;
  return length;
}

gsize
ballast_tau_name_measure_unaddressed (const char *full_name)
{
  static const char digits[] = "0123456789abcdefx";
  const char *start = strrchr (full_name, '[');

  if (start == NULL || start == full_name || !g_str_has_prefix (start, "[{0"))
    return strlen (full_name);

  const char *middle = start + 2 + strspn (start + 2, digits);
  gboolean is_range = g_str_has_prefix (middle, "}-{0") && g_str_equal (middle + 3 + strspn (middle + 3, digits), "}]");

  return is_range ? (gsize) (start - full_name) : strlen (full_name);
}

static const char *
trim (const char *name, gsize *length)
{
  while (g_ascii_isspace (*name))
    name++;
  for (*length = strlen (name); *length > 0 && g_ascii_isspace (name[*length - 1]);)
    --*length;
  return name;
}

guint
ballast_tau_name_hash (gconstpointer name)
{
  gsize length = 0;
  const char *text = trim (name, &length);
  guint64 hash = length;
  guint64 word = 0;

  /* Eight bytes at a time, since a call path can have thousands. */
  for (; length > sizeof word; text += sizeof word, length -= sizeof word)
    {
      memcpy (&word, text, sizeof word);
      hash = (hash ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
      hash ^= hash >> 32;
    }
  memcpy (&word, text, length);
  hash ^= word;
  return ballast_hash_pair (&hash);
}

gboolean
ballast_tau_names_equal (gconstpointer a, gconstpointer b)
{
  gsize left_length = 0;
  gsize right_length = 0;
  const char *left = trim (a, &left_length);
  const char *right = trim (b, &right_length);

  return left_length == right_length && memcmp (left, right, left_length) == 0;
}

const char *
ballast_tau_path_find_arrow (const char *path)
{
  /* TAU writes a space before its arrows. Without one, "=>" is part of a name, as in C++'s operator<=>. */
  for (const char *arrow = strstr (path, "=>"); arrow != NULL; arrow = strstr (arrow + 2, "=>"))
    if (arrow > path && g_ascii_isspace (arrow[-1]))
      return arrow;
  return NULL;
}

gboolean
ballast_tau_name_check (const char *full_name, GError **error)
{
  gsize length = strlen (full_name);
  guint n_frames = 1;

  if (length > (gsize) BALLAST_TAU_MAX_NAME_MEGABYTES << 20)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("A timer’s name is past the limit of %d MiB."),
                   BALLAST_TAU_MAX_NAME_MEGABYTES);
      return FALSE;
    }

  /* Only a name with room for too many arrows has them counted. */
  for (gsize i = 0; length / 2 >= BALLAST_TAU_MAX_DEPTH && i < length; i++)
    n_frames += full_name[i] == '=' && full_name[i + 1] == '>';
  if (n_frames <= BALLAST_TAU_MAX_DEPTH)
    return TRUE;
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("Timers are nested past the limit of %d levels."),
               BALLAST_TAU_MAX_DEPTH);
  return FALSE;
}

/* Where a final "[ <size> = <100> ]" starts, or NULL. */
static const char *
find_parameters (const char *name)
{
  const char *start = g_str_has_suffix (name, "> ]") ? strstr (name, "[ <") : NULL;

  return start != NULL && strstr (start, "> = <") != NULL ? start : NULL;
}

gboolean
ballast_tau_name_is_overlay (const char *full_name)
{
  static const char *const marks[] = {
    "[SAMPLE]", "[CONTEXT]", "[INTERMEDIATE]", "[UNWIND]", "[SUMMARY]", "[CALLSITE]"
  };

  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (g_str_has_prefix (full_name, marks[i]))
      return TRUE;
  return find_parameters (full_name) != NULL;
}

static guint
parse_line (const char *text)
{
  guint64 line = g_ascii_strtoull (text, NULL, 10);

  return line <= MAX_LINE ? line : 0;
}

static void
set_file (BallastTauName *self, const char *start, const char *end)
{
  g_clear_pointer (&self->file, g_free);
  if (end > start)
    self->file = g_strndup (start, end - start);
}

/* Reads "[{file} {line,col}-{line,col}]" or a shorter form, and returns its end. */
static const char *
parse_location (BallastTauName *self, const char *start)
{
  const char *end = strstr (start, "}]");

  if (end == NULL)
    return NULL;

  const char *spaced = g_strstr_len (start, end - start, "} {");
  const char *lines = spaced != NULL ? spaced : g_strstr_len (start, end - start, "}{");
  const char *last = lines != NULL ? g_strstr_len (lines, end - lines, "}-{") : NULL;

  set_file (self, start + 2, lines != NULL ? lines : end);
  self->line = lines != NULL ? parse_line (strchr (lines, '{') + 1) : 0;
  self->last_line = last != NULL ? parse_line (last + 3) : 0;
  return end + 2;
}

/* Reads "[OpenMP location: file:NAME <first, last>]", and returns its end. */
static const char *
parse_opari_location (BallastTauName *self, const char *start)
{
  const char *end = strstr (start, ">]");
  const char *lines = end != NULL ? g_strrstr_len (start, end - start, " <") : NULL;

  if (lines == NULL)
    return NULL;

  const char *comma = g_strstr_len (lines, end - lines, ",");

  set_file (self, start + strlen (OPARI_MARK), lines);
  self->line = parse_line (lines + 2);
  self->last_line = comma != NULL ? parse_line (comma + 1) : 0;
  return end + 2;
}

/* The length of a leading "[SAMPLE]", "[OPENMP]" or "Loop:", or 0. */
static gsize
measure_mark (const char *text)
{
  gsize length = strcspn (text, " (<");

  if (length < 2 || text[length] != ' ')
    return 0;
  return (text[0] == '[' && text[length - 1] == ']') || (text[length - 1] == ':' && text[length - 2] != ':') ? length
                                                                                                             : 0;
}

/* Marks, a signature, a location and whatever follows it. */
static void
append_procedure (BallastTauName *self, GString *name, const char *text)
{
  const char *location = strstr (text, "[{");
  const char *rest = location != NULL ? parse_location (self, location) : NULL;

  if (rest == NULL && (location = strstr (text, OPARI_MARK)) != NULL)
    rest = parse_opari_location (self, location);

  g_autofree char *head = g_strstrip (rest != NULL ? g_strndup (text, location - text) : g_strdup (text));
  g_autofree char *tail = g_strstrip (g_strdup (rest != NULL ? rest : ""));
  const char *signature = head;

  for (gsize length = 0; (length = measure_mark (signature)) > 0;
       signature += length + strspn (signature + length, " "))
    g_string_append_len (name, signature, (gssize) length + 1);

  g_autofree char *shortened = ballast_shorten_signature (signature, rest != NULL);

  g_string_append (name, shortened);
  if (*tail != '\0' && !g_str_equal (tail, "C"))
    g_string_append_printf (name, " %s", tail);
}

static void
append_parameters (GString *name, const char *parameters)
{
  g_autoptr (GString) text = g_string_new_len (parameters + 3, (gssize) strlen (parameters) - 6);

  g_string_replace (text, "> = <", " = ", 0);
  g_string_replace (text, "> <", ", ", 0);
  g_string_append_printf (name, " [%s]", text->str);
}

void
ballast_tau_name_parse (BallastTauName *self, const char *full_name)
{
  g_autofree char *text = g_strndup (full_name, ballast_tau_name_measure_unthrottled (full_name));
  const char *parameters = find_parameters (text);
  g_autofree char *procedures = g_strndup (text, parameters != NULL ? (gsize) (parameters - text) : strlen (text));
  g_auto (GStrv) parts = g_strsplit (procedures, CALL_SITE_MARK, 2);
  GString *name = g_string_new (NULL);

  *self = (BallastTauName){ 0 };
  for (guint i = 0; parts[i] != NULL; i++)
    {
      g_string_append (name, i > 0 ? CALL_SITE_MARK : "");
      append_procedure (self, name, parts[i]);
    }
  if (parameters != NULL)
    append_parameters (name, parameters);

  self->name = g_strstrip (g_string_free (name, FALSE));
  if (*self->name == '\0')
    {
      g_free (self->name);
      self->name = g_strdup (full_name);
    }
}

void
ballast_tau_name_clear (BallastTauName *self)
{
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->file, g_free);
}

static gboolean
mentions_time (const char *name)
{
  return strcasestr (name, "time") != NULL;
}

/* A slash alone proves nothing: hardware events have names such as "cpu/cycles/". */
static gboolean
is_ratio_or_product (const char *name, const char *const *names, guint n_names)
{
  const char *slash = strchr (name, '/');

  if (strstr (name, " * ") != NULL)
    return TRUE;
  if (slash == NULL)
    return FALSE;
  if (mentions_time (slash) || strstr (name, " / ") != NULL)
    return TRUE;
  for (guint i = 0; i < n_names; i++)
    if (*names[i] != '\0' && strchr (names[i], '/') == NULL && strstr (slash, names[i]) != NULL)
      return TRUE;
  return FALSE;
}

const char *
ballast_tau_metric_guess_unit (const char *name, const char *const *names, guint n_names, BallastCombine *combine)
{
  *combine = is_ratio_or_product (name, names, n_names) ? BALLAST_COMBINE_NONE : BALLAST_COMBINE_SUM;

  if (*combine == BALLAST_COMBINE_NONE)
    return "";
  return mentions_time (name) ? "us" : "count";
}
