/* What Cube's writers emit beside an ordinary profile, on one thread that runs main(f). */

#include "formats/cube-writer.h"
#include "formats/fixtures.h"

#define PROGRAM                                                                                                        \
  "<program><region id='0'><name>main</name></region><region id='1'><name>f</name></region>"                           \
  "<cnode calleeId='0'><cnode calleeId='1'/></cnode></program>"
#define SYSTEM(name) "<system><locationgroup><location Id='0'><name>" name "</name></location></locationgroup></system>"
#define ONE_METRIC(type, name, dtype) "<metrics>" CUBE_METRIC ("0", type, name, dtype, "sec") "</metric></metrics>"
#define DENSE_INDEX "CUBEX.INDEX\1\0\0\0\0\0\3"

static void
write_run (GByteArray *archive, CubeStyle style, const char *xml)
{
  cube_finish (archive, style, xml);
  g_free (testing_write_file ("a.cubex", archive->data, archive->len));
  g_byte_array_unref (archive);
}

/* @values has those of main and then those of f. */
static GByteArray *
start_run (const double *values, guint n_per_value)
{
  GByteArray *archive = g_byte_array_new ();

  cube_add_metric (archive, CUBE_DENSE, 0, values, 2, n_per_value);
  return archive;
}

/* For each metric, its name, its unit, and main's inclusive and exclusive value. */
static void
assert_main (const char *expected, const char *notice)
{
  g_autoptr (BallastTrial) trial = fixture_open ("a.cubex");
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < ballast_trial_get_n_metrics (trial); i++)
    g_string_append_printf (found, "%s %s %g %g; ", ballast_metric_get_name (ballast_trial_get_metric (trial, i)),
                            ballast_metric_get_unit (ballast_trial_get_metric (trial, i)),
                            testing_flat_value (trial, "main", BALLAST_QUANTITY_INCLUSIVE, &(BallastMeasure){ i }),
                            testing_flat_value (trial, "main", BALLAST_QUANTITY_EXCLUSIVE, &(BallastMeasure){ i }));
  g_assert_cmpstr (found->str, ==, expected);
  fixture_assert_notice (trial, notice);
}

static void
test_composite_values (void)
{
  write_run (start_run ((double[]){ 6, 2, 1, 4 }, 2), 0, ONE_METRIC ("EXCLUSIVE", "m", "RATE") PROGRAM SYSTEM (""));
  assert_main ("m sec 3.25 3; ", NULL);

  write_run (start_run ((double[]){ 6, 2, 1, 4 }, 2), 0, ONE_METRIC ("INCLUSIVE", "m", "COMPLEX") PROGRAM SYSTEM (""));
  assert_main ("m_real sec 6 5; m_imaginary sec 2 -2; ", NULL);

  write_run (start_run ((double[]){ 1, 2, 4, 0, 0, 3 }, 3), 0,
             ONE_METRIC ("INCLUSIVE", "m", "NDOUBLES(3)") PROGRAM SYSTEM (""));
  assert_main ("m sec 7 4; ", NULL);

  write_run (start_run ((double[]){ 2, 8, 10, 20, 1, 4, 100, 0 }, 4), 0,
             ONE_METRIC ("EXCLUSIVE", "m", "HISTOGRAM(2)") PROGRAM SYSTEM (""));
  assert_main ("m_count count 130 30; m_min sec 1 2; m_max sec 8 8; ", NULL);
}

static void
test_types_under_their_other_names (void)
{
  GByteArray *archive = g_byte_array_new ();

  cube_add_member (archive, "0.index", DENSE_INDEX, sizeof DENSE_INDEX - 1);
  cube_add_member (archive, "0.data", "CUBEX.DATA\7\0\376\377", 14);
  write_run (archive, 0, ONE_METRIC ("EXCLUSIVE", "m", "SHORT INT") PROGRAM SYSTEM (""));
  assert_main ("m sec 5 7; ", NULL);
}

static void
test_writers_quirks (void)
{
  GByteArray *archive = start_run ((double[]){ 3, 1 }, 1);
  static const guint8 block[512];

  cube_add_member (archive, "1.index", "CUBEX.INDEX\1\0\0\0\0\0\1", sizeof DENSE_INDEX - 1);
  cube_add_member (archive, "remapping.spec", block, sizeof block);
  g_byte_array_append (archive, block, sizeof block);
  write_run (archive, 0,
             "<attr key='CLUSTERING' value='ON'/><metrics>" CUBE_METRIC (
                 "0", "INCLUSIVE", "m", "DOUBLE",
                 "sec") "</metric>" CUBE_METRIC ("1", "EXCLUSIVE", "none", "DOUBLE",
                                                 "sec") "</metric></metrics>" PROGRAM SYSTEM (""));
  assert_main ("m sec 3 2; none sec 0 0; ", "sum of one cluster");
}

/* A stored metric inside a derived one, whose @formula comes after @n_blanks. */
static void
write_derived (const char *formula, guint n_blanks, CubeStyle style)
{
  g_autofree char *xml = g_strdup_printf (
      "<metrics>" CUBE_METRIC ("1", "PREDERIVED_INCLUSIVE", "derived", "DOUBLE", "") "%*s%s" CUBE_METRIC (
          "0", "INCLUSIVE", "m", "DOUBLE", "sec") "</metric></metric></metrics>" PROGRAM SYSTEM (""),
      (int) n_blanks, "", formula);

  write_run (start_run ((double[]){ 3, 1 }, 1), style, xml);
}

static void
test_formulas_have_unquoted_attributes (void)
{
  static const char formulas[] = "<cubepl rowwise=false>1 &lt; 2</cubepl><cubepl locationwise=false>1</cubepl>"
                                 "<cubeplaggr cubeplaggrtype=plus>arg1</cubeplaggr>"
                                 "<cubeplaggr cubeplaggrtype=minus>arg1</cubeplaggr>"
                                 "<cubeplaggr cubeplaggrtype=aggr>arg1</cubeplaggr>";

  /* The anchor is read in pieces of 64 KiB, and each tag comes to lie across the end of one. */
  for (guint n_blanks = 65536 - 450; n_blanks < 65536; n_blanks += 7)
    {
      write_derived (formulas, n_blanks, n_blanks % 2 == 0 ? CUBE_COMPRESSED : 0);
      assert_main ("m sec 3 2; ", "left out: derived");
    }

  write_derived ("<cubepl rowwise=fals>1</cubepl>", 0, 0);
  fixture_assert_refused ("a.cubex", "The XML is damaged");
  write_derived ("<cubepl rowwise=false>1", 0, 0);
  fixture_assert_refused ("a.cubex", "The XML is damaged");
}

static void
test_thread_tuples_are_inclusive_ticks (void)
{
  GByteArray *archive = g_byte_array_new ();
  g_autoptr (GByteArray) data = g_byte_array_append (g_byte_array_new (), (const guint8 *) "CUBEX.DATA", 10);
  static const double tuples[2][4] = { { 400, 600, 1000, 520000 }, { 100, 200, 300, 50000 } };

  for (guint node = 0; node < 2; node++)
    {
      g_byte_array_append (data, (const guint8 *) "\2\0\0\0", 4);
      for (guint i = 0; i < 4; i++)
        {
          guint64 bits = 0;

          memcpy (&bits, &tuples[node][i], sizeof bits);
          g_byte_array_append (data, (const guint8 *) &(guint64){ GUINT64_TO_LE (bits) }, sizeof bits);
        }
    }
  cube_add_member (archive, "0.index", DENSE_INDEX, sizeof DENSE_INDEX - 1);
  cube_add_member (archive, "0.data", data->data, data->len);
  write_run (archive, 0,
             "<attr key='Creator' value='Score-P 8.4'/>" ONE_METRIC ("EXCLUSIVE", "time", "TAU_ATOMIC")
                 PROGRAM SYSTEM ("aggregated threads"));
  assert_main ("time ticks 1000 700; time_count count 4 2; time_min ticks 100 400; time_max ticks 600 600; ",
               "several threads in one");
}

/* Each list takes half a megabyte, and the archive holds a few bytes of it. */
static void
write_long_lists (guint n_locations)
{
  GByteArray *archive = g_byte_array_new ();
  g_autoptr (GString) xml =
      g_string_new (ONE_METRIC ("EXCLUSIVE", "m", "NDOUBLES(65536)") PROGRAM "<system><locationgroup>");

  for (guint i = 0; i < n_locations; i++)
    g_string_append_printf (xml, "<location Id='%u'/>", i);
  cube_add_metric (archive, CUBE_COMPRESSED, 0, (double[]){ 1 }, 1, 1);
  write_run (archive, 0, g_string_append (xml, "</locationgroup></system>")->str);
}

static void
test_past_a_limit (void)
{
  if (!testing_under_memory_cap (64))
    return;

  write_long_lists (1000);
  fixture_assert_refused ("a.cubex", "0.data: The file is damaged");
  write_long_lists (1025);
  fixture_assert_refused ("a.cubex", "more than 512 MiB");

  g_autoptr (GString) xml = g_string_new (ONE_METRIC ("EXCLUSIVE", "m", "DOUBLE") "<program><region id='0'/>");

  for (guint i = 0; i <= 100000; i++)
    g_string_append (xml, "<cnode calleeId='0'/>");
  g_string_append (xml, "</program><system><locationgroup>");
  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (xml, "<location Id='%u'/>", i);
  write_run (start_run ((double[]){ 1, 1 }, 1), 0, g_string_append (xml, "</locationgroup></system>")->str);
  fixture_assert_refused ("a.cubex", "call paths times threads");

  g_autofree char *name = g_strnfill (2 << 20, 'x');

  g_string_printf (xml, ONE_METRIC ("EXCLUSIVE", "%s", "DOUBLE") PROGRAM SYSTEM (""), name);
  write_run (start_run ((double[]){ 1, 1 }, 1), 0, xml->str);
  fixture_assert_refused ("a.cubex", "longer than 1 MiB");
}

/* One block of deflate data, written over and over, stands for a gigabyte. */
static void
test_anchor_inflates_too_far (void)
{
  if (!testing_under_memory_cap (64))
    return;

  enum
  {
    BLOCK_SIZE = 1 << 20,
    GZIP_HEADER_SIZE = 10,
  };
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 9);
  g_autofree char *plain = g_strnfill (BLOCK_SIZE, 'x');
  g_autoptr (GByteArray) archive = start_run ((double[]){ 3, 1 }, 1);
  guint8 packed[4096];
  gsize n_read = 0;
  gsize size = 0;

  g_converter_convert (G_CONVERTER (compressor), plain, BLOCK_SIZE, packed, sizeof packed, G_CONVERTER_FLUSH, &n_read,
                       &size, NULL);
  g_assert_cmpuint (n_read, ==, BLOCK_SIZE);

  g_autoptr (GByteArray) anchor = g_byte_array_append (g_byte_array_new (), packed, size);

  for (guint i = 0; i < 1000; i++)
    g_byte_array_append (anchor, packed + GZIP_HEADER_SIZE, size - GZIP_HEADER_SIZE);
  cube_add_member (archive, "anchor.xml", anchor->data, anchor->len);
  g_byte_array_append (archive, (guint8[1024]){ 0 }, 1024);
  g_free (testing_write_file ("a.cubex", archive->data, archive->len));
  fixture_assert_refused ("a.cubex", "anchor.xml: The file inflates to more than 500 times its size");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/cube-types/composite-values", test_composite_values);
  g_test_add_func ("/cube-types/types-under-their-other-names", test_types_under_their_other_names);
  g_test_add_func ("/cube-types/writers-quirks", test_writers_quirks);
  g_test_add_func ("/cube-types/formulas-have-unquoted-attributes", test_formulas_have_unquoted_attributes);
  g_test_add_func ("/cube-types/thread-tuples-are-inclusive-ticks", test_thread_tuples_are_inclusive_ticks);
  g_test_add_func ("/cube-types/past-a-limit", test_past_a_limit);
  g_test_add_func ("/cube-types/anchor-inflates-too-far", test_anchor_inflates_too_far);

  return g_test_run ();
}
