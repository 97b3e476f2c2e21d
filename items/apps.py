from django.apps import AppConfig
from django.db.models.signals import post_migrate

from items import index


class ItemsConfig(AppConfig):
    name = "items"

    def ready(self) -> None:
        post_migrate.connect(index.install, sender=self)
