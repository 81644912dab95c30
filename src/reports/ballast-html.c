#include "reports/ballast-html-private.h"

#include <cairo-svg.h>

void
ballast_html_append (GString *html, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);

  g_autofree char *valid = g_utf8_make_valid (markup, -1);
  g_string_append (html, valid);
}

static cairo_status_t
append_bytes (void *svg, const unsigned char *data, unsigned int length)
{
  g_string_append_len (svg, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static char *
draw_svg (BallastChart *chart, int width, int height, BallastPalette palette)
{
  GString *svg = g_string_new (NULL);
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream (append_bytes, svg, width, height);
  cairo_t *cr = cairo_create (surface);

  ballast_chart_draw (chart, cr, width, height, palette);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);
  return g_string_free (svg, FALSE);
}

/*
 * Cairo draws letters as outlines, so none of the user's text is in its SVG. It names them alike in every picture,
 * whereas ids must be unique in a page: the picture's place in the page tells them apart.
 */
static void
append_svg (GString *html, BallastChart *chart, int width, int height, BallastPalette palette)
{
  g_autoptr (GRegex) ids = g_regex_new ("( id=\"|href=\"#|url\\(#)", G_REGEX_RAW, 0, NULL);
  g_autofree char *prefix = g_strdup_printf ("\\1c%" G_GSIZE_MODIFIER "x-", html->len);
  g_autofree char *svg = draw_svg (chart, width, height, palette);
  g_autofree char *text = ballast_chart_dup_text (chart);
  const char *root = strstr (svg, "<svg");

  if (root == NULL)
    return;

  g_autofree char *renamed = g_regex_replace (ids, strchr (root, '>') + 1, -1, 0, prefix, 0, NULL);
  g_autoptr (GString) content = g_string_new (renamed);

  g_string_replace (content, "xlink:href", "href", 0);
  ballast_html_append (html, "<svg class=\"%s\" viewBox=\"0 0 %d %d\" width=\"%d\" role=\"img\" aria-label=\"%s\">",
                       palette == BALLAST_PALETTE_DARK ? "dark" : "light", width, height, width, text);
  g_string_append (html, content->str);
}

void
ballast_html_append_chart (GString *html, BallastChart *chart, int width, int height)
{
  ballast_html_append (html, "<figure>\n<figcaption>%s</figcaption>\n", ballast_chart_get_title (chart));
  append_svg (html, chart, width, height, BALLAST_PALETTE_LIGHT);
  append_svg (html, chart, width, height, BALLAST_PALETTE_DARK);
  g_string_append (html, "</figure>\n");
}
