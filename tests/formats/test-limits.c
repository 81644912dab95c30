/* The limits that all readers share. */

#include "formats/ballast-input-private.h"
#include "formats/ballast-xml-private.h"
#include "support/testing.h"

static gboolean
pass_tag (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  return TRUE;
}

/* Feeds @start, then @piece again and again with its number in it, then @end. The refusal must have @words. */
static void
assert_xml_refused (const char *start, const char *piece, guint n_pieces, const char *end, const char *words)
{
  static const BallastXmlHandler handler = { pass_tag, pass_tag };
  g_autoptr (BallastXml) xml = ballast_xml_new (&handler, NULL);
  g_autoptr (GString) text = g_string_new (start);
  g_autoptr (GError) error = NULL;
  gboolean is_numbered = strchr (piece, '%') != NULL;

  for (guint i = 0; i < n_pieces && error == NULL; i++)
    {
      if (is_numbered)
        g_string_append_printf (text, piece, i);
      else
        g_string_append (text, piece);
      if (text->len > 60000 && ballast_xml_feed (xml, text->str, text->len, &error))
        g_string_truncate (text, 0);
    }
  g_string_append (text, end);
  if (error == NULL && ballast_xml_feed (xml, text->str, text->len, &error))
    ballast_xml_finish (xml, &error);

  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
  if (strstr (error->message, words) == NULL)
    g_assert_cmpstr (error->message, ==, words);
}

static void
test_xml_markup (void)
{
  if (!testing_under_memory_cap (32))
    return;

  assert_xml_refused ("<a n='", "a long value > ", G_MAXUINT, "", "longer than 4 MiB");
  assert_xml_refused ("<a><!--", "a long comment ", G_MAXUINT, "", "longer than 4 MiB");
  assert_xml_refused ("<!DOCTYPE a [", "<!ENTITY e%u 'text'>", G_MAXUINT, "", "longer than 4 MiB");
  assert_xml_refused ("<a", " n%u=''", 257, "/>", "more than 256 attributes");
  assert_xml_refused ("<a", " n%u=''", 300000, "/>", "more than 256 attributes");
  assert_xml_refused ("<!DOCTYPE a [", "<!ATTLIST a n%u CDATA ''>", 257, "]><a/>", "more than 256 attributes");
  assert_xml_refused ("<a>", "<b%u/>", G_MAXUINT, "", "kinds of elements");
  assert_xml_refused ("", "<a xmlns:b='c:d'>", G_MAXUINT, "", "kinds of elements");
}

static void
test_xml_depth (void)
{
  if (testing_under_memory_cap (192))
    assert_xml_refused ("", "<a><a><a><a><a><a><a><a>", G_MAXUINT, "", "2000000 levels");
}

static void
test_xml_entities (void)
{
  if (!testing_under_memory_cap (16))
    return;

  g_autoptr (GString) text = g_string_new ("<?xml version='1.0'?><!DOCTYPE HPCToolkitExperiment [<!ENTITY e0 'ha'>");

  for (guint i = 0; i < 39; i++)
    g_string_append_printf (text, "<!ENTITY e%u '&e%u;&e%u;'>", i + 1, i, i);
  g_string_append (text, "]><HPCToolkitExperiment version='&e39;'>&e39;</HPCToolkitExperiment>");

  g_autofree char *path = testing_write_file ("experiment.xml", text->str, -1);

  testing_assert_refused (path, "Entity 'e39' not defined");
}

static void
test_name_length (void)
{
  if (!testing_under_memory_cap (64))
    return;

  g_autofree char *name = g_strnfill ((1 << 20) + 1, 'f');
  g_autofree char *longest = g_strdup_printf ("main;%s 1\n", name + 1);
  g_autofree char *too_long = g_strdup_printf ("main;%s 1\n", name);
  g_autofree char *good = testing_write_file ("good.folded", longest, -1);
  g_autofree char *bad = testing_write_file ("bad.folded", too_long, -1);
  g_autoptr (BallastTrial) trial = testing_open (good);

  g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ 0 }), ==, 1);
  testing_assert_refused (bad, "longer than 1 MiB");
}

static void
test_gzip_expansion (void)
{
  if (!testing_under_memory_cap (32))
    return;

  const gsize size = 1 << 20;
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 6);
  g_autofree char *zeros = g_malloc0 (size);
  g_autoptr (GString) members = g_string_new (NULL);
  char member[2048];
  gsize length = 0;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (compressor), zeros, size, member, sizeof member,
                                        G_CONVERTER_INPUT_AT_END, &(gsize){ 0 }, &length, NULL),
                   ==, G_CONVERTER_FINISHED);
  for (guint i = 0; i < 1200; i++)
    g_string_append_len (members, member, (gssize) length);

  g_autofree char *path = testing_write_file ("zeros.gz", members->str, (gssize) members->len);
  g_autoptr (BallastInput) input = ballast_input_open (path, NULL, NULL, NULL);
  g_autoptr (GError) error = NULL;

  while (ballast_input_read (input, &(guint8 *){ NULL }, &length, &error))
    g_assert_cmpuint (length, >, 0);
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/limits/xml-markup", test_xml_markup);
  g_test_add_func ("/limits/xml-depth", test_xml_depth);
  g_test_add_func ("/limits/xml-entities", test_xml_entities);
  g_test_add_func ("/limits/name-length", test_name_length);
  g_test_add_func ("/limits/gzip-expansion", test_gzip_expansion);
  return g_test_run ();
}
