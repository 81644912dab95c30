#include "app/ballast-recording-help.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/ballast-labels.h"
#include "app/ballast-samples.h"
#include "app/ballast-settings.h"
#include "app/ballast-window.h"

/* From the build folder, the static library serves: it needs no search path, to link or to run. */
static char *
dup_link_command (void)
{
  g_autofree char *recorder = ballast_dup_uninstalled_recorder ();
  g_autofree char *shown = recorder != NULL ? g_filename_display_name (recorder) : NULL;
  g_autofree char *quoted = shown != NULL ? g_shell_quote (shown) : NULL;

  return g_strconcat ("cc -O2 -finstrument-functions app.c ", quoted ?: "$(pkg-config --libs ballast-record)", NULL);
}

static void
copy (GtkWidget *button, GtkLabel *command)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (button), gtk_label_get_text (command));
  ballast_show_message (button, "%s", _ ("Copied the command"));
}

static GtkWidget *
make_card (const char *title, const char *command, const char *result)
{
  GtkWidget *card = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "css-classes",
                                  (const char *[]){ "card", "way", NULL }, NULL);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gpointer label = ballast_add_sentence (line, command, "monospace");
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "has-frame", FALSE, "valign",
                                    GTK_ALIGN_CENTER, "tooltip-text", _ ("Copy the Command"), NULL);

  ballast_add_label (card, title, "heading");
  gtk_box_append (GTK_BOX (card), line);
  g_object_set (label, "hexpand", TRUE, "selectable", TRUE, "can-focus", FALSE, NULL);
  gtk_box_append (GTK_BOX (line), button);
  ballast_add_sentence (card, result, "caption dim-label");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Copy the Command"),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, command, -1);
  g_signal_connect (button, "clicked", G_CALLBACK (copy), label);
  return card;
}

GtkWidget *
ballast_recording_help_new (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);
  g_autofree char *sample = ballast_sample_dup_path (&(BallastSample){ "drift-a/trace" });
  g_autofree char *link_command = dup_link_command ();

  gtk_box_append (
      GTK_BOX (box),
      make_card (_ ("With Ballast’s recorder"), link_command,
                 _ ("Run the program as usual, and open the folder “ballast-recording”. The source needs no change.")));
  gtk_box_append (GTK_BOX (box),
                  make_card (_ ("With a TAU trace"), "export TAU_TRACE=1",
                             _ ("Run the instrumented program, and open the folder with its .trc and .edf files.")));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_BUTTON, "label", _ ("Open a Sample That Drifts"), "halign",
                                               GTK_ALIGN_CENTER, "action-target", g_variant_new_bytestring (sample),
                                               "action-name", "win.open-path", NULL));
  return g_object_new (ADW_TYPE_CLAMP, "maximum-size", 760, "tightening-threshold", 760, "child", box, NULL);
}
