#include "fuzz/mutate.h"

#include <math.h>
#include <stdlib.h>

#define PICK(seed, choices) ((choices)[draw (seed, G_N_ELEMENTS (choices))])

static gsize
draw (guint *seed, gsize limit)
{
  return (gsize) rand_r (seed) % limit;
}

static void
replace_written_number (GString *input, guint *seed)
{
  static const char *const numbers[] = {
    "0",
    "1",
    "2",
    "3",
    "4",
    "7",
    "-1",
    "0.5",
    "64",
    "65536",
    "2147483647",
    "4294967295",
    "4294967296",
    "1e308",
    "-1e308",
    "5e-324",
    "1e-30",
    "1e19",
    "nan",
    "inf",
    "",
    "18446744073709551615",
    "9223372036854775807",
    "1000000",
  };
  gsize start = draw (seed, input->len);

  while (start < input->len && !g_ascii_isdigit (input->str[start]))
    start++;
  while (start > 0 && g_ascii_isdigit (input->str[start - 1]))
    start--;
  g_string_erase (input, (gssize) start, (gssize) strspn (input->str + start, "0123456789"));
  g_string_insert (input, (gssize) start, PICK (seed, numbers));
}

static void
replace_binary_number (GString *input, guint *seed)
{
  static const double reals[] = { 0, 1, -1, NAN, INFINITY, -INFINITY, G_MAXDOUBLE, -G_MAXDOUBLE, 5e-324, 1e-30, 1e19 };
  static const guint64 integers[] = { 0, 1, 2, 3, 8, 64, G_MAXINT32, 1U << 31, G_MAXUINT32, G_MAXINT64, G_MAXUINT64 };
  guint64 bits = PICK (seed, integers);
  gsize width = 2 << draw (seed, 3);
  gsize start = draw (seed, input->len);
  gboolean is_big_endian = draw (seed, 2) == 0;

  if (width == sizeof bits && draw (seed, 3) > 0)
    memcpy (&bits, &PICK (seed, reals), sizeof bits);
  for (gsize i = 0; i < width && start + i < input->len; i++)
    input->str[start + i] = (char) (bits >> 8 * (is_big_endian ? width - 1 - i : i));
}

/* Returns the length of a piece that starts with @separator, and ends before the next. */
static gsize
pick_piece (const GString *input, char separator, guint *seed, gsize *start)
{
  gsize end = draw (seed, input->len);

  for (*start = end++; *start > 0 && input->str[*start] != separator;)
    --*start;
  while (end < input->len && input->str[end] != separator)
    end++;
  return end - *start;
}

static void
move_piece (GString *input, guint *seed)
{
  char separator = PICK (seed, "\n\n\n<< \"");
  gsize from = 0;
  gsize to = 0;
  gsize length = pick_piece (input, separator, seed, &from);
  gsize replaced = pick_piece (input, separator, seed, &to);
  g_autofree char *piece = g_memdup2 (input->str + from, length);
  gsize choice = draw (seed, 3);

  if (choice != 0)
    g_string_erase (input, (gssize) to, (gssize) replaced);
  if (choice != 1)
    g_string_insert_len (input, (gssize) to, piece, (gssize) length);
}

void
fuzz_mutate (GString *input, guint seed)
{
  gboolean is_binary = memchr (input->str, '\0', input->len) != NULL;

  if (is_binary && draw (&seed, 4) > 0)
    replace_binary_number (input, &seed);
  else if (draw (&seed, 2) > 0)
    replace_written_number (input, &seed);
  else
    move_piece (input, &seed);
}
