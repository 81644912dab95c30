#include "app/ballast-style.h"

#include <adwaita.h>

enum
{
  /* More than this would not fit on the screen. */
  MAX_TOOLTIP_CHARACTERS = 2000,
};

BallastPalette
ballast_get_palette (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  return ballast_palette_choose (adw_style_manager_get_dark (style), adw_style_manager_get_high_contrast (style));
}

GdkRGBA
ballast_get_ink (BallastInk ink)
{
  guint32 rgba = ballast_palette_get_rgba (ballast_get_palette (), ink);

  return (GdkRGBA){ (float) (rgba >> 24) / 255, (float) (rgba >> 16 & 0xff) / 255, (float) (rgba >> 8 & 0xff) / 255,
                    (float) (rgba & 0xff) / 255 };
}

void
ballast_follow_palette (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw), widget,
                           G_CONNECT_SWAPPED);
}

GdkRGBA
ballast_get_text_color (GtkWidget *widget)
{
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  return color;
}

GPtrArray *
ballast_list_widgets (GtkWidget *widget)
{
  GPtrArray *widgets = g_ptr_array_new ();

  g_ptr_array_add (widgets, widget);
  for (guint i = 0; i < widgets->len; i++)
    for (GtkWidget *child = gtk_widget_get_first_child (widgets->pdata[i]); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      g_ptr_array_add (widgets, child);
  return widgets;
}

static void
update_hidden_state (GtkWidget *widget)
{
  gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_HIDDEN, !gtk_widget_get_mapped (widget),
                               -1);
}

void
ballast_hide_while_unmapped (GtkWidget *widget)
{
  g_signal_connect_after (widget, "map", G_CALLBACK (update_hidden_state), NULL);
  g_signal_connect_after (widget, "unmap", G_CALLBACK (update_hidden_state), NULL);
  update_hidden_state (widget);
}

void
ballast_hide_unmapped_pages (GtkStack *stack)
{
  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (stack)); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    ballast_hide_while_unmapped (page);
}

char *
ballast_escape_markup (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return g_markup_escape_text (valid, -1);
}

void
ballast_label_show_text (GtkLabel *label, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);

  gtk_label_set_text (label, valid);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

void
ballast_label_set_name (GtkLabel *label, const char *name)
{
  /* Unknown procedures differ only in the address and the module that follow. */
  gboolean end_matters = strstr (name, "::") != NULL || g_str_has_prefix (name, "<unknown procedure> ");

  gtk_label_set_text (label, name);
  gtk_label_set_ellipsize (label, end_matters ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_MIDDLE);
}

gboolean
ballast_set_tooltip (GtkTooltip *tooltip, const char *text)
{
  if (text == NULL || *text == '\0')
    return FALSE;

  g_autofree char *shown = g_utf8_make_valid (text, -1);
  glong length = g_utf8_strlen (shown, -1);

  if (length > MAX_TOOLTIP_CHARACTERS)
    {
      g_autofree char *head = g_utf8_substring (shown, 0, MAX_TOOLTIP_CHARACTERS / 2);
      g_autofree char *tail = g_utf8_substring (shown, length - MAX_TOOLTIP_CHARACTERS / 2, length);

      g_free (shown);
      shown = g_strconcat (head, " … ", tail, NULL);
    }
  gtk_tooltip_set_text (tooltip, shown);
  return TRUE;
}

char *
ballast_dup_short_path (const char *path)
{
  g_autofree char *home = g_strconcat (g_get_home_dir (), "/", NULL);
  g_autofree char *shorter = g_str_has_prefix (path, home) ? g_strconcat ("~/", path + strlen (home), NULL) : NULL;

  return g_filename_display_name (shorter != NULL ? shorter : path);
}

void
ballast_show_outdated (GtkWidget *widget, gboolean is_outdated)
{
  if (is_outdated)
    gtk_widget_add_css_class (widget, "outdated");
  else
    gtk_widget_remove_css_class (widget, "outdated");
}
