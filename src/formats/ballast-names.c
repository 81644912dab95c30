#include "formats/ballast-names-private.h"

#include <glib/gi18n-lib.h>
#include <limits.h>

#define ANONYMOUS_NAMESPACE "(anonymous namespace)"
#define MAX_PATH_SIZE (16 << 10)

/* Each repeated part of a mangled name can double what it stands for. A name that could grow more stays as it is. */
#define MAX_GROWTH (1 << 20)

/* From the C++ runtime, whose header is for C++ alone. */
char *__cxa_demangle (const char *mangled, char *buffer, size_t *length, int *status);

static gboolean
is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || (guchar) c >= 0x80;
}

static gboolean
starts_with_word (const char *text, const char *word)
{
  gsize length = strlen (word);

  return strncmp (text, word, length) == 0 && !is_word_character (text[length]);
}

/* What follows the bracket that closes the one at @open, or NULL. Within round brackets, < and > may be operators. */
static const char *
skip_brackets (const char *open)
{
  guint round = 0;
  guint angle = 0;

  for (const char *at = open; *at != '\0'; at++)
    {
      if (*at == '(')
        round++;
      else if (*at == ')' && round-- == 0)
        return NULL;
      else if (*at == '<' && round == 0)
        angle++;
      else if (*at == '>' && round == 0 && at[-1] != '-')
        angle--;

      if (round == 0 && angle == 0)
        return at + 1;
    }
  return NULL;
}

/* The length of the name that starts with the keyword "operator" at @text. */
static gsize
measure_operator (const char *text)
{
  static const char *const symbols[] = {
    "<=>", "<<=", ">>=", "->*", "()", "[]", "<<", ">>", "<=", ">=", "==", "!=", "&&",
    "||",  "++",  "--",  "->",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="
  };
  const char *after = text + strlen ("operator");
  const char *symbol = after + strspn (after, " ");

  for (guint i = 0; i < G_N_ELEMENTS (symbols); i++)
    if (strncmp (symbol, symbols[i], strlen (symbols[i])) == 0)
      return symbol + strlen (symbols[i]) - text;
  if (*symbol != '\0' && strchr ("+-*/%^&|~!=<>,", *symbol) != NULL)
    return symbol + 1 - text;

  /* new, delete, or a conversion to a type */
  return after + strcspn (after, "(<") - text;
}

static const char *
skip_qualifiers (const char *text)
{
  static const char *const qualifiers[] = { "const", "volatile", "noexcept", "restrict", "mutable", "C" };

  for (;;)
    {
      const char *word = text + strspn (text, " &");
      guint i = 0;

      while (i < G_N_ELEMENTS (qualifiers) && !starts_with_word (word, qualifiers[i]))
        i++;
      if (i == G_N_ELEMENTS (qualifiers))
        return *word == '\0' ? word : text;
      text = word + strlen (qualifiers[i]);
    }
}

/* Tells "void run()" from a timer that somebody called "Read input()". */
static gboolean
looks_like_type (const char *text, gsize length)
{
  static const char *const keywords[] = { "void",   "int",    "long",     "short",  "char",   "bool",
                                          "float",  "double", "unsigned", "signed", "const",  "static",
                                          "inline", "struct", "virtual",  "auto",   "extern", "enum" };

  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (starts_with_word (text, keywords[i]))
      return TRUE;
  return strcspn (text, "*&") < length || g_strstr_len (text, (gssize) length, "::") != NULL ||
         g_strstr_len (text, (gssize) length, "_t ") != NULL;
}

/* A number or a quotation in brackets is part of a name that somebody chose, as in "step(3)". */
static gboolean
looks_like_arguments (const char *open)
{
  return !g_ascii_isdigit (open[1]) && open[1] != '"' && open[1] != '\'' && open[1] != '-';
}

/* What may follow a signature and is no part of its name: TAU's separate type, or a compiler's remark. */
static gboolean
is_decoration (const char *rest)
{
  const char *word = rest + strspn (rest, " ");

  return *rest == ')' || g_str_has_prefix (word, "[with ") || g_str_has_prefix (word, "throw(") ||
         g_str_has_prefix (word, "-> ") || (*word != '(' && *word != '[' && g_str_has_suffix (word, ")"));
}

static char *
shorten (const char *signature, gboolean is_code)
{
  g_autoptr (GString) name = g_string_new (NULL);
  gsize name_start = 0;
  gboolean has_arguments = FALSE;
  gboolean follows_name = FALSE;
  const char *at = signature;

  while (*at != '\0')
    {
      gsize length = 1;

      if (follows_name && (*at == '<' || (*at == '(' && looks_like_arguments (at))))
        {
          const char *after = skip_brackets (at);

          if (after == NULL)
            return g_strdup (signature);
          if (*at == '(')
            {
              is_code |= looks_like_type (at + 1, after - at - 1) || memchr (at, ',', after - at) != NULL;
              has_arguments = TRUE;
              after = skip_qualifiers (after);
              if (*after != ':' && *after != '#')
                {
                  g_string_append (name, is_decoration (after) ? "" : after);
                  break;
                }
            }
          at = after;
          continue;
        }

      gboolean is_operator = !follows_name && starts_with_word (at, "operator");

      if (is_operator)
        length = measure_operator (at);
      else if (*at == '(' && g_str_has_prefix (at, ANONYMOUS_NAMESPACE))
        length = strlen (ANONYMOUS_NAMESPACE);
      else if (!has_arguments && strchr (" *&", *at) != NULL)
        name_start = name->len + 1;

      g_string_append_len (name, at, (gssize) length);
      follows_name = is_operator || is_word_character (*at) || (*at == ']' && follows_name) || *at == '}';
      at += length;
      if (is_operator && at[0] == ' ' && at[1] == '<')
        at++;
    }

  /* "Level<1>" is a name that somebody chose. */
  if (!has_arguments && !is_code && strstr (name->str, "::") == NULL)
    return g_strdup (signature);

  if (has_arguments && name_start < name->len && (is_code || looks_like_type (name->str, name_start)))
    g_string_erase (name, 0, (gssize) name_start);
  return g_strdup (name->len > 0 ? name->str : signature);
}

/* "S_", "S0_" and "T_" repeat an earlier part, which may hold any of the others. */
static gboolean
could_explode (const char *mangled)
{
  g_autoptr (GHashTable) uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  double growth = 1;

  for (const char *at = mangled; growth <= MAX_GROWTH && (at = strpbrk (at, "ST")) != NULL; at++)
    {
      gsize length = 1;

      while (length < 3 && (g_ascii_isdigit (at[length]) || g_ascii_isupper (at[length])))
        length++;
      if (at[length] != '_')
        continue;

      char *reference = g_strndup (at, length);
      guint n_uses = GPOINTER_TO_UINT (g_hash_table_lookup (uses, reference)) + 1;

      g_hash_table_insert (uses, reference, GUINT_TO_POINTER (n_uses));
      growth *= (n_uses + 1.0) / n_uses;
    }
  return growth > MAX_GROWTH;
}

/* A module's procedure as gfortran, Intel's compiler and flang name it. */
static char *
demangle_fortran (const char *word)
{
  static const struct
  {
    const char *before;
    const char *between;
    const char *after;
  } forms[] = { { "__", "_MOD_", "" }, { "", "_mp_", "_" }, { "_QM", "P", "" } };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      if (!g_str_has_prefix (word, forms[i].before) || !g_str_has_suffix (word, forms[i].after))
        continue;

      const char *module = word + strlen (forms[i].before);
      const char *joint = g_ascii_isalpha (*module) ? strstr (module, forms[i].between) : NULL;
      const char *procedure = joint != NULL ? joint + strlen (forms[i].between) : "";

      if (strlen (procedure) > strlen (forms[i].after))
        return g_strdup_printf ("%.*s::%.*s", (int) (joint - module), module,
                                (int) (strlen (procedure) - strlen (forms[i].after)), procedure);
    }
  return NULL;
}

/* NULL if @word is not mangled. A compiler's copy of a procedure keeps its suffix, as in "solve.isra.0". */
static char *
demangle (const char *word)
{
  if (!g_str_has_prefix (word, "_Z"))
    return demangle_fortran (word);

  gsize length = strcspn (word, ".@");
  g_autofree char *mangled = g_strndup (word, length);
  g_autofree char *signature = could_explode (mangled) ? NULL : __cxa_demangle (mangled, NULL, NULL, NULL);
  g_autofree char *name = signature != NULL ? shorten (signature, TRUE) : NULL;

  return name != NULL ? g_strconcat (name, word + length, NULL) : NULL;
}

char *
ballast_shorten_signature (const char *signature, gboolean is_code)
{
  gsize length = strcspn (signature, " (<:");
  g_autofree char *word = g_strndup (signature, length);
  g_autofree char *name = signature[length] != ':' ? demangle (word) : NULL;

  if (name == NULL)
    return shorten (signature, is_code);

  /* Only what follows the mangled word is left to shorten. */
  g_autofree char *rest = g_strconcat ("f", signature + length, NULL);
  g_autofree char *shortened = shorten (rest, is_code);

  return g_strconcat (name, *shortened == 'f' ? shortened + 1 : signature + length, NULL);
}

char *
ballast_name_line (const char *prefix, const char *path, guint line)
{
  g_autofree char *file = g_path_get_basename (path != NULL ? path : "<unknown file>");

  return g_strdup_printf ("%s%.*s:%u", prefix, NAME_MAX, file, line);
}

gboolean
ballast_check_path_size (const char *path, GError **error)
{
  if (strnlen (path, MAX_PATH_SIZE + 1) <= MAX_PATH_SIZE)
    return TRUE;
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
               _ ("The path of a source file or module is longer than %d KiB."), MAX_PATH_SIZE >> 10);
  return FALSE;
}
