from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studio", "0011_lasting_threads"),
    ]

    operations = [
        migrations.AddField(
            model_name="callrecord",
            name="refusal",
            field=models.CharField(blank=True, help_text="Why the call was refused.", max_length=300),
        ),
        migrations.AddField(
            model_name="server",
            name="is_shared",
            field=models.BooleanField(default=False, help_text="Whether all callers may share a connection."),
        ),
        migrations.AlterField(
            model_name="callrecord",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("ok", "OK"),
                    ("error", "Error from the tool"),
                    ("failed", "No answer"),
                    ("cancelled", "Cancelled"),
                    ("refused", "Refused"),
                ],
                max_length=20,
            ),
        ),
    ]
