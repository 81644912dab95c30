#include "charts/ballast-chart-private.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

enum
{
  MARGIN = 16,
  /* A PNG has this many pixels for each of the chart's, to stay sharp in print. */
  PNG_SCALE = 2,
};

typedef enum
{
  FORMAT_SVG,
  FORMAT_PNG,
  FORMAT_PDF,
  FORMAT_UNKNOWN,
} Format;

static Format
format_of (const char *path)
{
  static const char *const suffixes[] = { [FORMAT_SVG] = ".svg", [FORMAT_PNG] = ".png", [FORMAT_PDF] = ".pdf" };
  const char *suffix = strrchr (path, '.');

  for (guint i = 0; suffix != NULL && i < G_N_ELEMENTS (suffixes); i++)
    if (g_ascii_strcasecmp (suffix, suffixes[i]) == 0)
      return (Format) i;
  return FORMAT_UNKNOWN;
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (Format format, int width, int height, GByteArray *bytes)
{
  if (format == FORMAT_SVG)
    return cairo_svg_surface_create_for_stream (append_bytes, bytes, width, height);
  if (format == FORMAT_PDF)
    return cairo_pdf_surface_create_for_stream (append_bytes, bytes, width, height);

  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width * PNG_SCALE, height * PNG_SCALE);
  cairo_surface_set_device_scale (image, PNG_SCALE, PNG_SCALE);
  return image;
}

/* Returns the height that the title took. */
static int
draw_title (BallastChart *self, cairo_t *cr, int width)
{
  if (ballast_chart_get_title (self) == NULL)
    return 0;

  g_autoptr (PangoLayout) layout = ballast_chart_create_layout (self, ballast_chart_get_title (self));
  g_autoptr (PangoAttrList) style = pango_attr_list_new ();
  int height = 0;

  pango_attr_list_insert (style, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_attr_list_insert (style, pango_attr_scale_new (PANGO_SCALE_LARGE));
  pango_layout_set_attributes (layout, style);
  pango_layout_set_width (layout, MAX (width, 1) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_get_pixel_size (layout, NULL, &height);
  ballast_palette_set_source (BALLAST_PALETTE_LIGHT, BALLAST_INK_TEXT, cr);
  ballast_show_layout (cr, layout, 0, 0, 0, 0);
  return height + MARGIN / 2;
}

static cairo_status_t
render (BallastChart *self, Format format, int width, int height, GByteArray *bytes)
{
  cairo_surface_t *surface = create_surface (format, width, height, bytes);
  cairo_t *cr = cairo_create (surface);

  ballast_palette_set_source (BALLAST_PALETTE_LIGHT, BALLAST_INK_BACKGROUND, cr);
  cairo_paint (cr);
  cairo_translate (cr, MARGIN, MARGIN);
  int title_height = draw_title (self, cr, width - 2 * MARGIN);
  cairo_translate (cr, 0, title_height);
  ballast_chart_draw (self, cr, width - 2 * MARGIN, height - 2 * MARGIN - title_height, BALLAST_PALETTE_LIGHT);

  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  if (status == CAIRO_STATUS_SUCCESS && format == FORMAT_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  return status;
}

/**
 * ballast_chart_can_export_to:
 * @path: (type filename): the name of a file
 *
 * Returns: whether the name ends in `.svg`, `.png` or `.pdf`, in any case
 */
gboolean
ballast_chart_can_export_to (const char *path)
{
  g_return_val_if_fail (path != NULL, FALSE);

  return format_of (path) != FORMAT_UNKNOWN;
}

/**
 * ballast_chart_export:
 * @self: a chart
 * @path: (type filename): the file to write; its ending chooses SVG, PNG or PDF
 * @width: the picture's width; a PNG has twice as many pixels
 * @height: the picture's height
 * @error: return location for an error
 *
 * Writes the chart under its title, in the light palette. The file is written beside @path and renamed into place.
 *
 * Returns: whether the file was written
 */
gboolean
ballast_chart_export (BallastChart *self, const char *path, int width, int height, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_CHART (self), FALSE);
  g_return_val_if_fail (path != NULL, FALSE);
  g_return_val_if_fail (width > 0 && width <= G_MAXINT / PNG_SCALE, FALSE);
  g_return_val_if_fail (height > 0 && height <= G_MAXINT / PNG_SCALE, FALSE);

  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  Format format = format_of (path);

  if (format == FORMAT_UNKNOWN)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
                   _ ("%s: the name of a chart’s file must end in .svg, .png or .pdf"), name);
      return FALSE;
    }

  cairo_status_t status = render (self, format, width, height, bytes);
  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("%s: the chart could not be drawn: %s"), name,
                   cairo_status_to_string (status));
      return FALSE;
    }

  return g_file_set_contents (path, (const char *) bytes->data, bytes->len, error);
}
