from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studio", "0014_agents_as_authors"),
    ]

    operations = [
        migrations.AddField(
            model_name="callrecord",
            name="result_length",
            field=models.PositiveIntegerField(default=0, help_text="The characters of its text and structured result."),
        ),
    ]
