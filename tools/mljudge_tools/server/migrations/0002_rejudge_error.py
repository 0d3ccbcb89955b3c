from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("server", "0001_initial")]

    operations = [migrations.AddField("submission", "rejudge_error", models.TextField(blank=True))]
