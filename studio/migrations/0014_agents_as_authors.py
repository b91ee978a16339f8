from django.db import migrations, models

import studio.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("studio", "0013_accepted_definitions"),
    ]

    operations = [
        migrations.AddField(
            model_name="sample",
            name="fixed_arguments",
            field=studio.models.fields.VerbatimJSONField(
                blank=True,
                default=dict,
                editable=False,
                help_text="What an endpoint added to the call. No page shows it.",
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="client",
            field=models.CharField(
                blank=True, help_text="The program that sent the spec for its author.", max_length=200
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("discover", "Discover"),
                    ("design", "Design"),
                    ("generate", "Generate"),
                    ("check", "Check"),
                    ("preview", "Preview"),
                    ("notify", "Notify"),
                ],
                max_length=20,
            ),
        ),
    ]
