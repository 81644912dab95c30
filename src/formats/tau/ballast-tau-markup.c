#include "formats/tau/ballast-tau-markup-private.h"

/* Byte b becomes U+F700 + b, whose UTF-8 is these two bytes, each half of b added, after the lead byte. */
#define LEAD 0xef
#define MIDDLE 0x9c
#define LAST 0x80
#define DISGUISE_LENGTH 3

static inline gboolean
is_plain (guint8 byte)
{
  return (byte >= ' ' && byte < 0x80) || byte == '\n' || byte == '\t' || byte == '\r';
}

gboolean
ballast_tau_markup_feed (BallastXml *xml, const char *bytes, gsize length, GError **error)
{
  const guint8 *at = (const guint8 *) bytes;
  const guint8 *end = at + length;

  while (at < end)
    {
      const guint8 *run = at;
      while (at < end && is_plain (*at))
        at++;
      if (!ballast_xml_feed (xml, run, (gsize) (at - run), error))
        return FALSE;

      /* Plain bytes that follow go along, or text with many accents would reach the parser in crumbs. */
      guint8 buffer[4096];
      gsize used = 0;
      for (; at < end && used + DISGUISE_LENGTH <= sizeof buffer; at++)
        if (is_plain (*at))
          buffer[used++] = *at;
        else
          {
            buffer[used++] = LEAD;
            buffer[used++] = MIDDLE + (*at >> 6);
            buffer[used++] = LAST + (*at & 0x3f);
          }
      if (!ballast_xml_feed (xml, buffer, used, error))
        return FALSE;
    }
  return TRUE;
}

void
ballast_tau_markup_restore (GString *text)
{
  guint8 *bytes = (guint8 *) text->str;
  gsize kept = 0;

  for (gsize i = 0; i < text->len; i++)
    if (bytes[i] == LEAD && i + DISGUISE_LENGTH <= text->len && (bytes[i + 1] & ~3) == MIDDLE)
      {
        guint8 byte = (guint8) ((bytes[i + 1] & 3) << 6 | (bytes[i + 2] & 0x3f));
        bytes[kept++] = byte != '\0' ? byte : ' ';
        i += DISGUISE_LENGTH - 1;
      }
    else
      bytes[kept++] = bytes[i];
  g_string_truncate (text, kept);
}
