#include "formats/ballast-text-private.h"
#include "formats/ballast-xml-private.h"
#include "support/testing.h"

static gboolean
on_start (gpointer log, BallastXml *xml, const char *element, GError **error)
{
  const char *value = ballast_xml_get_attribute (xml, "n");

  g_string_append_printf (log, "(%s%s", element, value != NULL ? value : "");
  return TRUE;
}

static gboolean
on_end (gpointer log, BallastXml *xml, const char *element, GError **error)
{
  g_string_append_c (log, ')');
  return TRUE;
}

static gboolean
on_text (gpointer log, const char *text, gsize length, GError **error)
{
  g_string_append_len (log, text, (gssize) length);
  return TRUE;
}

/* What the callbacks saw, and then any error. */
static char *
parse (const char *text, gsize piece)
{
  static const BallastXmlHandler handler = { on_start, on_end, on_text };
  GString *log = g_string_new (NULL);
  g_autoptr (BallastXml) xml = ballast_xml_new (&handler, log);
  g_autoptr (GError) error = NULL;
  gsize length = strlen (text);

  for (gsize done = 0; done < length && error == NULL; done += piece)
    ballast_xml_feed (xml, text + done, MIN (piece, length - done), &error);
  if (error != NULL || !ballast_xml_finish (xml, &error))
    g_string_append (log, error->message);
  return g_string_free (log, FALSE);
}

static void
test_xml_in_pieces_of_any_size (void)
{
  for (gsize piece = 1; piece < 80; piece++)
    {
      g_autofree char *log = parse ("<a m='1' n='&amp;&lt;&amp;#38;'>x&gt;<![CDATA[<&]]><!-- c --><b/></a>", piece);
      g_assert_cmpstr (log, ==, "(a&<&#38;x><&(b))");
    }
}

static void
test_xml_nests_deeply (void)
{
  const gsize depth = 100000;
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < 2 * depth; i++)
    g_string_append (text, i < depth ? "<a>" : "</a>");
  g_autofree char *log = parse (text->str, text->len);
  g_assert_cmpuint (strlen (log), ==, depth * strlen ("(a)"));
}

static void
test_xml_expands_no_declared_entity (void)
{
  g_autofree char *path = testing_write_file ("outside", "expanded", -1);
  g_autofree char *external = g_strdup_printf ("<!DOCTYPE a [<!ENTITY e SYSTEM '%s'>]><a>&e;</a>", path);
  g_autofree char *outer = parse (external, 100);
  g_autofree char *inner = parse ("<!DOCTYPE a [<!ENTITY e 'expanded'>]><a>&e;</a>", 100);
  g_assert_true (g_str_has_prefix (outer, "(a") && strstr (outer, "expanded") == NULL);
  g_assert_true (g_str_has_prefix (inner, "(a") && strstr (inner, "expanded") == NULL);
}

static void
test_xml_error_has_its_line (void)
{
  g_autofree char *log = parse ("<a>\n\n</b>", 100);

  g_assert_nonnull (strstr (log, "Line 3: The XML is damaged"));
}

static void
test_xml_tells_a_cut_from_extra_content (void)
{
  g_autofree char *cut = parse ("<a>\n<b></b>", 100);
  g_autofree char *extra = parse ("<a></a>\n<b/>", 100);

  g_assert_nonnull (strstr (cut, "Line 2: The file is cut off."));
  g_assert_nonnull (strstr (extra, "Line 2: The XML is damaged"));
}

static void
test_xml_drops_nothing_in_silence (void)
{
  g_autofree char *entity = parse ("<!DOCTYPE a SYSTEM 'a.dtd'><a n='x&e;y'/>", 100);
  g_autofree char *filler = g_strnfill (1000, ' ');
  g_autofree char *text = g_strdup_printf ("<?xml version='1.0' encoding='EUC-JP'?><a>%s\xff\xff<b/></a>", filler);
  g_autofree char *encoding = parse (text, 100);

  g_assert_nonnull (strstr (entity, "The XML is damaged"));
  g_assert_nonnull (strstr (encoding, "The XML is damaged"));
}

static int
scan (const char *text, double *values)
{
  return ballast_scan_numbers (text, text + strlen (text), values, 2);
}

static void
test_numbers_are_those_of_strtod (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 10000; i++)
    {
      char text[32] = { 0 };
      int length = g_rand_int_range (random, 2, sizeof text);
      double values[2];

      for (int digit = 0; digit < length; digit++)
        text[digit] = (char) g_rand_int_range (random, '0', '9' + 1);
      if (g_rand_boolean (random))
        text[g_rand_int_range (random, 0, length)] = '.';
      g_assert_cmpint (scan (text, values), ==, 1);
      g_assert_cmpfloat (values[0], ==, g_ascii_strtod (text, NULL));
    }

  /* Around the last integer that is exact, with the point in each place and zeros in front. */
  for (guint i = 0; i < 20000; i++)
    {
      g_autofree char *digits = g_strdup_printf ("%0*" G_GINT64_FORMAT, g_rand_int_range (random, 16, 22),
                                                 (G_GINT64_CONSTANT (1) << 53) + g_rand_int_range (random, -500, 500));
      int point = g_rand_int_range (random, 0, (int) strlen (digits) + 1);
      g_autofree char *text = g_strdup_printf ("%.*s.%s", point, digits, digits + point);
      double values[2];

      g_assert_cmpint (scan (text, values), ==, 1);
      g_assert_cmpfloat (values[0], ==, g_ascii_strtod (text, NULL));
    }
}

static void
test_what_is_no_number (void)
{
  const char *texts[] = { "1 2 3", "1x", "0x10", "-", "1E", "1,000.5", "1;2" };
  double values[2];

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_cmpint (scan (texts[i], values), ==, -1);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/parsing/xml-in-pieces-of-any-size", test_xml_in_pieces_of_any_size);
  g_test_add_func ("/parsing/xml-nests-deeply", test_xml_nests_deeply);
  g_test_add_func ("/parsing/xml-tells-a-cut-from-extra-content", test_xml_tells_a_cut_from_extra_content);
  g_test_add_func ("/parsing/xml-expands-no-declared-entity", test_xml_expands_no_declared_entity);
  g_test_add_func ("/parsing/xml-error-has-its-line", test_xml_error_has_its_line);
  g_test_add_func ("/parsing/xml-drops-nothing-in-silence", test_xml_drops_nothing_in_silence);
  g_test_add_func ("/parsing/numbers-are-those-of-strtod", test_numbers_are_those_of_strtod);
  g_test_add_func ("/parsing/what-is-no-number", test_what_is_no_number);

  return g_test_run ();
}
