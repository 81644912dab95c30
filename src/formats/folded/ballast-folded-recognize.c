/* Tells folded stacks from other text. Many a log has lines that end in a number, so the lines vote. */

#include "formats/folded/ballast-folded-recognize-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-format-private.h"
#include "formats/ballast-input-private.h"
#include "formats/ballast-lines-private.h"
#include "formats/folded/ballast-folded-syntax-private.h"

enum
{
  ENOUGH_LINES = 8,
  HEAD_GROWTH = 16,
  SHORTEST_ADDRESS = 6,
  /* In a file that is expected to hold stacks. */
  MAX_STRAYS_PER_CHAIN = 10,
};

/* Each line that is not blank or a comment is in one of these. */
typedef struct
{
  guint chains; /* of several frames or a located one, as profilers write them */
  guint words;  /* of one frame without a space */
  guint doubtful;
  guint strays;
} Votes;

gboolean
ballast_folded_claims_name (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return strstr (lower, ".folded") != NULL || strstr (lower, ".collapsed") != NULL ||
         g_str_has_suffix (lower, "-folded");
}

/* A number, a date or a time, as tables and logs have them between their semicolons. Austin's “T6360” is a thread. */
static gboolean
is_datum (BallastFoldedSpan frame)
{
  gssize n_digits = 0;

  for (const char *at = frame.start; at < frame.end; at++)
    if (g_ascii_isdigit (*at))
      n_digits++;
    else if (strchr (n_digits > 0 ? " \t.,:/+-\"TZ" : " \t.,:/+-\"", *at) == NULL)
      return FALSE;
  return n_digits > 0 && (n_digits < SHORTEST_ADDRESS || n_digits < frame.end - frame.start);
}

/* As in “<module> (app.py:3)”, which is py-spy's whole stack for a script's own lines. */
static gboolean
is_located_word (BallastFoldedSpan frame)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (frame.end - frame.start);
  const char *text = g_string_chunk_insert_len (strings, frame.start, frame.end - frame.start);
  const char *space = strchr (text, ' ');

  return space != NULL && space[1] == '(' && ballast_folded_parse_frame (text, strings).file != NULL;
}

static guint *
choose_vote (Votes *votes, BallastFoldedSpan stack)
{
  BallastFoldedSpan frame = stack;
  gboolean starts_with_digit = g_ascii_isdigit (*stack.start);
  guint n_frames = 0;
  guint n_data = 0;
  guint n_tight_joints = 0;

  for (const char *previous_end = NULL; ballast_folded_take_frame (&stack, &frame); previous_end = frame.end)
    {
      n_frames++;
      n_data += is_datum (frame);
      /* Prose and code have a space after a semicolon. */
      n_tight_joints += previous_end != NULL && frame.start == previous_end + 1;
    }

  if (n_frames == 1 && starts_with_digit)
    return &votes->strays;
  if (n_frames == 1 && is_located_word (frame))
    return &votes->chains;
  if (n_frames == 1)
    return memchr (frame.start, ' ', frame.end - frame.start) == NULL ? &votes->words : &votes->doubtful;
  if (n_tight_joints == 0 || n_data == n_frames)
    return &votes->strays;
  return n_data == 0 ? &votes->chains : &votes->doubtful;
}

static Votes
count_votes (const char *text, gsize length, gboolean is_whole)
{
  Votes votes = { 0 };

  for (gsize start = 0, end = 0; start < length; start = end + 1)
    {
      end = start;
      while (end < length && text[end] != '\n' && text[end] != '\r')
        end++;
      if (end == length && !is_whole)
        break;

      BallastFoldedSpan line = { text + start, text + end };
      BallastFoldedKind kind = ballast_folded_parse_line (&line, &(double){ 0 });

      if (kind == BALLAST_FOLDED_STACK)
        ++*choose_vote (&votes, line);
      votes.strays += kind == BALLAST_FOLDED_STRAY;
    }
  return votes;
}

static gboolean
is_carried (const Votes *votes, gboolean is_expected)
{
  if (!is_expected)
    return votes->chains > 0 && votes->chains + votes->words > votes->doubtful + votes->strays;
  return (votes->chains > 0 && votes->chains * MAX_STRAYS_PER_CHAIN >= votes->strays) ||
         votes->chains + votes->words + votes->doubtful > 2 * votes->strays;
}

gboolean
ballast_folded_recognize (const char *path, GBytes *head, gboolean is_expected)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GBytes) bytes = g_bytes_ref (head);

  is_expected = is_expected || ballast_folded_claims_name (name);

  /* One stack can be longer than the usual head, and so can the comments before the first. */
  for (gsize limit = BALLAST_HEAD_SIZE; bytes != NULL;)
    {
      gsize length = 0;
      const guint8 *text = g_bytes_get_data (bytes, &length);

      if (length == 0 || memchr (text, '\0', length) != NULL || ballast_content_identify (text, length) != NULL)
        return FALSE;

      Votes votes = count_votes ((const char *) text, length, length < limit);
      gboolean is_sure = votes.chains + votes.words + votes.doubtful + votes.strays >= ENOUGH_LINES;
      gboolean is_folded = is_carried (&votes, is_expected);

      if (length < limit || limit > BALLAST_MAX_LINE_SIZE || (is_expected ? is_folded : is_sure))
        return is_folded;

      limit *= HEAD_GROWTH;
      g_bytes_unref (bytes);
      bytes = ballast_input_read_head (path, limit, NULL);
    }
  return FALSE;
}
