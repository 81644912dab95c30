/* The names of flat timers, made from symbols. */

#include "formats/pack/ballast-pack-private.h"

#include "formats/tau/ballast-tau-names-private.h"

#include <glib/gi18n-lib.h>

enum
{
  /* Of each piece of a name, once names must be short. */
  SHORT_SIZE = 200,
};

struct _BallastPackNames
{
  BallastPack *pack;
  gboolean shortens;
  GHashTable *uses; /* how often a name was asked for */
  gboolean has_arrow;
  gboolean has_namesake;
  gboolean has_shortened;
};

/* Java writes a character above U+FFFF in six bytes instead of four. */
static gsize
measure_byte (char byte)
{
  return (guchar) byte >= 0xf0 ? 3 : 1;
}

gsize
ballast_pack_measure (const char *text)
{
  gsize size = strlen (text);

  for (; (text = strpbrk (text, BALLAST_PACK_WIDE_STARTS)) != NULL; text++)
    size += measure_byte (*text) - 1;
  return size;
}

char *
ballast_pack_cut (const char *text, gsize size)
{
  const char *end = text;

  if (ballast_pack_measure (text) <= size)
    return g_strdup (text);

  for (gsize used = strlen ("…"); (used += measure_byte (*end) + (g_utf8_next_char (end) - end) - 1) <= size;)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s…", (int) (end - text), text);
}

BallastPackNames *
ballast_pack_names_new (BallastPack *pack, gboolean shortens)
{
  BallastPackNames names = { pack, shortens, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };

  return g_memdup2 (&names, sizeof names);
}

void
ballast_pack_names_free (BallastPackNames *self)
{
  g_hash_table_unref (self->uses);
  g_free (self);
}

/* ParaProf splits a name at every "=>", and trims control characters as it does spaces. */
static char *
clean (BallastPackNames *self, const char *text)
{
  BallastPrivacy *privacy = self->pack->privacy;
  GString *cleaned = g_string_new (privacy != NULL ? ballast_privacy_strip_folders (privacy, text) : text);

  self->has_arrow |= g_string_replace (cleaned, "=>", "= >", 0) > 0;
  for (char *at = cleaned->str; *at != '\0'; at++)
    if ((guchar) *at < ' ')
      *at = ' ';
  return g_strstrip (g_string_free (cleaned, FALSE));
}

static char *
make_head (BallastPackNames *self, const BallastSymbol *symbol, gboolean is_shortened)
{
  g_autofree char *text = is_shortened
                              ? ballast_pack_cut (symbol->name, SHORT_SIZE)
                              : g_strndup (symbol->full_name, ballast_tau_name_measure_unthrottled (symbol->full_name));
  g_autofree char *head = clean (self, text);

  if (*head == '\0' || (ballast_tau_name_is_overlay (head) && !(symbol->flags & BALLAST_SYMBOL_OVERLAY)))
    return g_strdup_printf ("“%s”", head);
  return g_steal_pointer (&head);
}

/* TAU's own names hold their location already. */
static char *
make_location (BallastPackNames *self, const BallastSymbol *symbol, gboolean is_shortened)
{
  if (symbol->file == NULL || (!is_shortened && strstr (symbol->full_name, symbol->file) != NULL))
    return g_strdup ("");

  g_autofree char *base = g_path_get_basename (symbol->file);
  g_autofree char *file = self->shortens && strlen (symbol->file) > SHORT_SIZE ? ballast_pack_cut (base, SHORT_SIZE)
                                                                               : g_strdup (symbol->file);
  g_autofree char *location = g_strdup_printf ("[{%s} {%u}]", file, symbol->line);
  g_autofree char *cleaned = clean (self, location);

  return g_strconcat (" ", cleaned, NULL);
}

static void
add_group (GString *groups, const char *group)
{
  if (strstr (groups->str, group) == NULL)
    g_string_append_printf (groups, "%s%s", groups->len > 0 ? "|" : "", group);
}

static const char *
make_groups (BallastPackNames *self, const BallastSymbol *symbol, const char *name)
{
  g_autofree char *module =
      g_strdelimit (g_path_get_basename (symbol->module != NULL ? symbol->module : "TAU_DEFAULT"), "|", '_');
  g_autofree char *own = ballast_pack_cut (symbol->groups != NULL ? symbol->groups : module, BALLAST_PPK_MAX_TEXT);
  g_autoptr (GString) groups = g_string_new (own);

  if (symbol->flags & BALLAST_SYMBOL_THROTTLED)
    add_group (groups, "TAU_DISABLE");
  if (symbol->flags & BALLAST_SYMBOL_PHASE)
    add_group (groups, "TAU_PHASE");
  if ((symbol->flags & BALLAST_SYMBOL_OVERLAY) && !ballast_tau_name_is_overlay (name))
    add_group (groups, "TAU_PARAM");
  return ballast_pack_keep (self->pack, groups->str);
}

BallastPackTimer
ballast_pack_names_add (BallastPackNames *self, const BallastSymbol *symbol)
{
  gboolean is_shortened = self->shortens && strlen (symbol->full_name) > 2 * (gsize) SHORT_SIZE;
  g_autofree char *head = make_head (self, symbol, is_shortened);
  g_autofree char *location = make_location (self, symbol, is_shortened);
  g_autofree char *wanted = g_strconcat (head, location, NULL);
  g_autoptr (GString) name = g_string_new (wanted);
  guint n_uses = GPOINTER_TO_UINT (g_hash_table_lookup (self->uses, wanted));

  while (g_hash_table_contains (self->uses, name->str))
    g_string_printf (name, "%s #%u%s", head, ++n_uses, location);
  g_hash_table_insert (self->uses, g_strdup (name->str), GUINT_TO_POINTER (1));
  g_hash_table_insert (self->uses, g_strdup (wanted), GUINT_TO_POINTER (MAX (n_uses, 1)));

  self->has_shortened |= is_shortened;
  self->has_namesake |= n_uses > 0 && !g_str_equal (head, "<hidden>");

  const char *groups = make_groups (self, symbol, name->str);

  g_string_append (name, symbol->full_name + ballast_tau_name_measure_unthrottled (symbol->full_name));
  return (BallastPackTimer){ ballast_pack_keep (self->pack, name->str), groups, BALLAST_NONE };
}

void
ballast_pack_names_add_notes (BallastPackNames *self)
{
  if (self->has_shortened)
    ballast_pack_add_note (self->pack, "%s",
                           _ ("The longest names lose their arguments or are cut short, so that the call paths fit."));
  if (self->has_namesake)
    ballast_pack_add_note (self->pack, "%s",
                           _ ("Different procedures that would have one name are numbered, as in “init #2”."));
  if (self->has_arrow)
    ballast_pack_add_note (self->pack, "%s",
                           _ ("In names, “=>” becomes “= >”, because an arrow would mark a call path."));
}
