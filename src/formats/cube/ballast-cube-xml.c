/* Makes well-formed XML of what Cube's writers put into anchor.xml. */

#include "formats/cube/ballast-cube-xml-private.h"

#include "formats/ballast-codec-private.h"
#include "formats/ballast-content-private.h"
#include "formats/ballast-input-private.h"
#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>

#define FORMULA_TAG "<cubepl"

enum
{
  PIECE_SIZE = 1 << 16,
  GZIP_FIRST_BYTE = 0x1f,
  TAG_SIZE = 40,
};

/* CubeLib and CubeW write these without quotes. They belong to derived metrics, whose formulas are not read. */
static const char unquoted_tags[][TAG_SIZE] = {
  "<cubepl rowwise=false>",           "<cubepl locationwise=false>",
  "<cubeplaggr cubeplaggrtype=plus>", "<cubeplaggr cubeplaggrtype=minus>",
  "<cubeplaggr cubeplaggrtype=aggr>",
};

typedef struct
{
  BallastXml *xml;
  GString *held; /* the last bytes, which may be the start of such a tag */
  gboolean has_begun;
} Feeder;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastInflater, ballast_inflater_free)

static void
blank_unquoted_attributes (GString *text)
{
  const char *end = text->str + text->len;

  for (char *at = text->str; (at = memmem (at, end - at, FORMULA_TAG, strlen (FORMULA_TAG))) != NULL; at++)
    for (guint i = 0; i < G_N_ELEMENTS (unquoted_tags); i++)
      if (strncmp (at, unquoted_tags[i], strlen (unquoted_tags[i])) == 0)
        for (char *attribute = strchr (at, ' '); *attribute != '>'; attribute++)
          *attribute = ' ';
}

/* A @self of NULL drops the bytes. */
static gboolean
feed (Feeder *self, const guint8 *bytes, gsize length, GError **error)
{
  if (self == NULL)
    return TRUE;

  gsize start = self->has_begun ? 0 : ballast_content_find_text (bytes, length);

  self->has_begun |= start < length;
  blank_unquoted_attributes (g_string_append_len (self->held, (const char *) bytes + start, (gssize) (length - start)));

  gsize n_ready = self->held->len - MIN (self->held->len, TAG_SIZE);
  gboolean is_fed = ballast_xml_feed_raw (self->xml, self->held->str, n_ready, error);

  g_string_erase (self->held, 0, (gssize) n_ready);
  return is_fed;
}

static gboolean
read_member (Feeder *feeder, BallastCubeArchive *archive, const BallastCubeMember *member, gboolean is_gzip,
             GCancellable *cancellable, GError **error)
{
  g_autofree guint8 *piece = g_malloc (2 * (gsize) PIECE_SIZE);
  guint8 *inflated = piece + PIECE_SIZE;
  g_autoptr (BallastInflater) inflater = is_gzip ? ballast_inflater_new () : NULL;
  BallastCodecStatus status = BALLAST_CODEC_GOES_ON;
  guint64 n_inflated = 0;

  for (guint64 at = 0; at < member->size && status == BALLAST_CODEC_GOES_ON; at += PIECE_SIZE)
    {
      BallastCodecBuffers buffers = { piece, MIN (member->size - at, PIECE_SIZE) };

      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          !ballast_cube_archive_read (archive, member, at, piece, buffers.in_left, error))
        return FALSE;
      if (!is_gzip && !feed (feeder, piece, buffers.in_left, error))
        return FALSE;

      while (is_gzip && status == BALLAST_CODEC_GOES_ON && (buffers.in_left > 0 || buffers.out_left == 0))
        {
          buffers.out = inflated;
          buffers.out_left = PIECE_SIZE;
          status = ballast_inflater_step (inflater, &buffers);
          n_inflated += PIECE_SIZE - buffers.out_left;
          if (!ballast_check_expansion ((goffset) member->size, n_inflated, error) ||
              g_cancellable_set_error_if_cancelled (cancellable, error))
            return FALSE;
          if (status <= BALLAST_CODEC_ENDED && !feed (feeder, inflated, PIECE_SIZE - buffers.out_left, error))
            return FALSE;
        }
    }
  return !is_gzip || status == BALLAST_CODEC_ENDED || ballast_fail (error, _ ("The compressed data is damaged."));
}

gboolean
ballast_cube_parse_xml (BallastXml *xml, BallastCubeArchive *archive, const BallastCubeMember *member,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) held = g_string_new (NULL);
  guint8 first = 0;

  if (!ballast_cube_archive_read (archive, member, 0, &first, MIN (member->size, 1), error))
    return FALSE;

  gboolean is_gzip = first == GZIP_FIRST_BYTE;

  /* Inflating is far quicker than parsing and keeps nothing, so data that inflates too far is refused first. */
  if (is_gzip && !read_member (NULL, archive, member, is_gzip, cancellable, error))
    return FALSE;
  return read_member (&(Feeder){ xml, held }, archive, member, is_gzip, cancellable, error) &&
         ballast_xml_feed_raw (xml, held->str, held->len, error) && ballast_xml_finish (xml, error);
}
